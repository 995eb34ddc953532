#pragma once

#include "core/learners/trees/ranked_rows.h"

namespace cawpe {

/// The category of a blank cell, which sorts last. As a threshold, it parts the blank cells from all numbers.
inline constexpr double BlankValue = std::numeric_limits<double>::infinity();

/// Training rows in which being blank is a value that C4.5 can test.
struct BlanksAsValues {
    /// A blank category becomes BlankValue. A numeric column whose blanks say something of the cases' classes gets a
    /// second column, after all others, of two categories: known and blank.
    BlanksAsValues(RankedRows original, std::span<const WeightedRow> cases);

    RankedRows rows;
    /// The numeric feature behind each added column.
    std::vector<int> sources;
};

} // namespace cawpe
