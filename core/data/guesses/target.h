#pragma once

#include "core/data/table.h"

namespace cawpe {

/// The column to predict if the user names none.
struct TargetChoice {
    int column;
    /// Why it may be the wrong one. Empty if there is no doubt.
    QString doubt;
    /// The names of the columns that have a few repeated values, as classes do, likeliest first.
    QStringList candidates;
};

/// The column that the format marks, else one named like a target, else the last. That one gives way to a plain outcome
/// if it is nearly empty or continuous, or nothing predicts it.
TargetChoice defaultTarget(const Table& table);
/// The column with its gaps marked. A word such as NA is a class, unless it is far rarer than the other classes or the
/// file uses it for gaps among numbers too.
ColumnPtr targetCells(const Table& table, int column);
/// Why the column cannot be a target, or nothing. With `isInsistedOn`, it is never taken for continuous.
QString whyNotClasses(const Column& column, bool isInsistedOn);

} // namespace cawpe
