#pragma once

#include "core/data/dataset.h"

namespace cawpe {

/// How a column's cells are spread, class by class.
struct Histogram {
    /// Numeric bins are `width` wide, and the first starts at `start`.
    double start = 0;
    double width = 0;
    /// What each bin holds, in words.
    QStringList bins;
    /// [bin][group]. A group is a class, and the last takes all further classes.
    std::vector<std::vector<int>> counts;
    int missing = 0;

    static constexpr int MostGroups = 10;

    /// Row i of `column` has the class labels[i]. With no labels, all rows are of one group.
    static Histogram of(const Column& column, const std::vector<int>& labels, int classes);
    int tallest() const;
};

} // namespace cawpe
