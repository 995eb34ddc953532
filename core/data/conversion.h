#pragma once

#include "core/data/column.h"

#include <functional>
#include <optional>

namespace cawpe {

struct ValueCount {
    double value;
    int count;
};

/// The distinct cells that are not missing, ascending. Nothing if there are more than `most`.
std::optional<std::vector<ValueCount>> tally(const Column& column, int most = std::numeric_limits<int>::max());
int missingCount(const Column& column);

struct NumberRange {
    /// `low` is above `high` if every cell is missing.
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    double mean = 0;
    bool isWhole = true;
};

NumberRange rangeOf(const Column& column);

/// The column with another type, and with each cell that is not missing passed through `recode`.
ColumnPtr recoded(const Column& column, Column::Type type, const std::function<double(double)>& recode);
/// A cell that is no number, or that quantitiesOf() finds in another unit, becomes missing.
ColumnPtr asNumeric(const ColumnPtr& column, const QString& preferredUnit = {});
ColumnPtr asCategorical(const ColumnPtr& column);
/// Categories that differ only in case, spaces or a final stop take the commonest of their spellings.
ColumnPtr withLookAlikesMerged(const ColumnPtr& column);
/// The cells of the categories that are `unwanted` become missing.
ColumnPtr withoutCategories(const ColumnPtr& column, const std::function<bool(const QString&)>& unwanted);

struct OddCells {
    int rows = 0;
    /// A few of them, distinct.
    QStringList texts;
};

/// The cells that are not missing and that `isOdd`.
OddCells oddCells(const Column& column, const std::function<bool(int row)>& isOdd);
/// The cells that held something and that asNumeric() made missing.
OddCells cellsLostAsNumbers(const Column& texts, const Column& numbers);
/// The median, or the commonest category, of about two thousand evenly spaced cells. Missing if they all are.
double typicalValue(const Column& column);

} // namespace cawpe
