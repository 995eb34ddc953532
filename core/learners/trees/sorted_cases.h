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

    /// No numeric column has a missing cell, and no row is among the cases twice.
    SortedCases(const RankedRows& data, std::span<const WeightedRow> cases, const std::stop_token& stop);

    /// Ascending. If a column is constant in the node, only the ranks are right.
    std::span<const Entry> of(int feature, std::size_t first, std::size_t count) const
    {
        return std::span(m_columns[feature]).subspan(first, count);
    }
    /// Divides a node's range among its branches, in their order. `branchOfRow` is set for the node's rows.
    void divide(std::size_t first, std::size_t count, std::span<const int> branchOfRow, int branches);

private:
    /// Empty for a categorical column.
    std::vector<std::vector<Entry>> m_columns;
    std::vector<Entry> m_spare;
};

} // namespace cawpe
