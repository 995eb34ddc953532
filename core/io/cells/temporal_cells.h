#pragma once

#include "core/data/table.h"
#include "core/io/cells/raw_column.h"

namespace cawpe {

/// A column's spellings, read as dates or as times.
struct TemporalCells {
    /// For each spelling, its days since 1970 or its seconds, or Missing.
    std::vector<double> values;
    /// The few spellings that are neither values nor gaps.
    std::vector<int> strays;
};

struct DateCells : TemporalCells {
    /// What settled the order of day and month.
    enum class Order { Irrelevant, Shown, Chosen, ConstantDay, Assumed };

    Order order = Order::Irrelevant;
    bool dayFirst = true;
};

struct TimeCells : TemporalCells {
    bool startsWithMinutes = false;
};

/// Nothing if the cells are no dates. `dayFirst` decides for those that could be read either way.
std::optional<DateCells> datesIn(const RawColumn& raw, std::optional<bool> dayFirst);
/// Nothing if the cells are no clock times or durations. `known` is the column's notation in a training file.
std::optional<TimeCells> timesIn(const RawColumn& raw, std::optional<Notation> known);

} // namespace cawpe
