#pragma once

#include "core/data/table.h"

namespace cawpe {

/// True if the column has a few repeated values, as classes do.
bool suitsAsTarget(const Column& column);

/// The names of the columns that suit, likeliest first. `suits` has one entry a column.
QStringList targetCandidates(const Table& table, const std::vector<bool>& suits);

struct TargetChoice {
    int column;
    QString doubt;
};

/// The column that the format marks, else one named like a target, else the last.
TargetChoice defaultTarget(const Table& table, const std::vector<bool>& suits);
/// The column with its gaps marked. A word such as NA is a class, unless it is far rarer than the other classes or the
/// file uses it for gaps among numbers too.
ColumnPtr targetCells(const Table& table, int column);
/// Why the column cannot be a target, or nothing. With `isInsistedOn`, it is never taken for continuous.
QString whyNotClasses(const Column& column, bool isInsistedOn);

} // namespace cawpe
