#pragma once

#include "core/data/rows.h"
#include "core/support/matrix.h"

#include <stop_token>

namespace cawpe {

/// A training column with each cell replaced by its place among the column's distinct values.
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

/// A row on its way down a tree.
struct WeightedRow {
    int row;
    int label;
    double weight;
};

/// Training rows, sorted once so that any number of trees can grow on them without sorting again.
struct RankedRows {
    RankedRows(const Rows& rows, const std::stop_token& stop);
    /// `cells` is features x rows. Every feature is numeric, and NaN is a missing cell.
    RankedRows(MatrixView cells, std::vector<int> labels, int classes, const std::stop_token& stop);

    int rowCount() const { return int(labels.size()); }
    int featureCount() const { return int(columns.size()); }
    /// The rows of positive weight. With no weights, every row weighs 1.
    std::vector<WeightedRow> cases(std::span<const double> weights = {}) const;

    std::vector<RankedColumn> columns;
    std::vector<int> labels;
    int classCount;
    RowFacts facts;
};

/// A threshold t with low <= t < high, even between neighbouring or enormous numbers.
double thresholdBetween(double low, double high);

} // namespace cawpe
