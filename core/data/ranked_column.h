#pragma once

#include "core/data/column.h"

#include <span>
#include <stop_token>

namespace cawpe {

/// A column with each cell replaced by its place among the column's distinct values.
struct RankedColumn {
    /// Distinct and ascending.
    std::vector<double> values;
    /// For each row, an index into `values`, or missingRank().
    std::vector<int> ranks;
    bool isCategorical = false;
    bool hasMissing = false;

    int missingRank() const { return int(values.size()); }
    double value(int row) const { return ranks[row] == missingRank() ? Missing : values[ranks[row]]; }
    /// The highest rank whose value is at most `threshold`, which is known to lie from `lowest` to `highest`.
    int rankAtMost(double threshold, int lowest, int highest) const
    {
        // Unlike std::upper_bound, this has no branch that depends on the values.
        for (int count = highest - lowest + 1; count > 1; count -= count / 2)
            lowest += count / 2 * (values[lowest + count / 2] <= threshold);
        return lowest;
    }
};

/// Ranks columns, and keeps its working space from one to the next.
class Ranker {
public:
    explicit Ranker(std::stop_token stop = {}) : m_stop(std::move(stop)) {}

    RankedColumn rank(const Column& column);
    RankedColumn rank(const Column& column, std::span<const int> rows);
    /// NaN is a missing cell.
    RankedColumn rank(std::span<const float> cells);

private:
    struct Cell {
        /// It orders as the value does once that is rounded to a float.
        std::uint32_t key;
        int row;
    };

    template <typename Value>
    RankedColumn rankCells(std::span<const Value> cells);
    template <typename Value>
    void sortKnown(std::span<const Value> cells);
    RankedColumn rankByCodes(std::span<const double> values, std::span<const std::uint16_t> codes);

    std::stop_token m_stop;
    std::vector<Cell> m_known;
    std::vector<Cell> m_spare;
};

} // namespace cawpe
