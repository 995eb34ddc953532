#pragma once

#include "core/learners/trees/ranked_rows.h"

namespace cawpe {

/// The cases of a growing tree in the order of each numeric column (Shafer, Agrawal and Mehta 1996). A node is one
/// range of places in every column, so a tree that tries all columns at each node never has to order them again.
class SortedCases {
public:
    struct Entry {
        int rank;
        int row;
    };

    /// The row of every entry of a column's lowest value if that is common, as 0 is in counts. Such entries need not be
    /// moved, and their classes are those that the others leave.
    static constexpr int AnyRow = -1;

    /// No numeric column has a missing cell, and no row is among the cases twice.
    SortedCases(const RankedRows& data, std::span<const WeightedRow> cases, const std::stop_token& stop);

    /// Ascending. If a column is constant in the node, only the ranks are right.
    std::span<const Entry> of(int feature, std::size_t first, std::size_t count) const
    {
        return std::span(m_columns[feature]).subspan(first, count);
    }
    /// How many of a node's entries, which are the first, have AnyRow.
    static std::size_t unnamedCount(std::span<const Entry> entries);
    /// Divides a node's range among its branches, of these sizes and in this order. `branchOfRow` is set for its rows.
    void divide(std::size_t first, std::span<const int> branchSizes, std::span<const int> branchOfRow);

private:
    /// Empty for a categorical column.
    std::vector<std::vector<Entry>> m_columns;
    std::vector<Entry> m_spare;
};

} // namespace cawpe
