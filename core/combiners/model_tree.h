#pragma once

#include "core/combiners/linear_regression.h"

namespace cawpe {

/// Quinlan's M5, a pruned and smoothed tree of linear models, for a target that is 0 or 1.
class ModelTree {
public:
    /// The last of `table`'s columns is the target. orders[i] lists the rows by ascending value of column i.
    ModelTree(MatrixView table, std::vector<std::vector<int>> orders, const std::stop_token& stop);

    double predict(std::span<const float> row) const { return predictFrom(m_nodes.back(), row); }

private:
    struct Node {
        int rows;
        LinearModel model;
        /// Negative in a leaf. Rows at or below the threshold go left.
        int input = -1;
        double threshold = 0;
        int left = 0;
        int right = 0;
    };
    class Grower;

    double predictFrom(const Node& node, std::span<const float> row) const;

    /// Children come before their parents.
    std::vector<Node> m_nodes;
};

} // namespace cawpe
