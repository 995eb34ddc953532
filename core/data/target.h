#pragma once

#include "core/data/table.h"

namespace cawpe {

/// True if the column has a few repeated values, as classes do.
bool suitsAsTarget(const Column& column);

struct TargetChoice {
    int column;
    QString doubt;
};

/// The column that the format marks, else one named like a target, else the last. `suits` has one entry a column.
TargetChoice defaultTarget(const Table& table, const std::vector<bool>& suits);
/// The column with its gaps marked. A word such as NA is a class, unless it is far rarer than the other classes or the
/// file uses it for gaps among numbers too.
ColumnPtr targetCells(const Table& table, int column);
/// Why the column cannot be a target, or nothing. With `isInsistedOn`, it is never taken for continuous.
QString whyNotClasses(const Column& column, bool isInsistedOn);

} // namespace cawpe
