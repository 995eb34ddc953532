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
/// Each category as a number, or Missing if it is none.
std::vector<double> numbersOf(const QStringList& categories);
/// A cell that is no number becomes missing.
ColumnPtr asNumeric(const ColumnPtr& column);
ColumnPtr asCategorical(const ColumnPtr& column);
/// The cells of the categories that are `unwanted` become missing.
ColumnPtr withoutCategories(const ColumnPtr& column, const std::function<bool(const QString&)>& unwanted);
/// The median, or the commonest category, of about two thousand evenly spaced cells. Missing if they all are.
double typicalValue(const Column& column);

} // namespace cawpe
