#pragma once

#include "core/data/ranked_column.h"
#include "core/data/rows.h"
#include "core/support/matrix.h"

#include <stop_token>

namespace cawpe {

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
