#pragma once

#include "core/learners/learner.h"
#include "core/learners/trees/ranked_rows.h"

#include <functional>

namespace cawpe {

struct C45Options {
    double confidence = 0.25;
    int leafSize = 2;
    bool prunes = true;
    bool raisesSubtrees = true;
};

/// Quinlan's tree: a branch for each category, missing cells shared among the branches, and pessimistic pruning.
class C45Tree {
public:
    C45Tree(const RankedRows& data, std::vector<WeightedRow> cases, const C45Options& options,
            const std::stop_token& stop);
    static Cost growingCost(const Shape& shape);

    /// Adds each row's class probabilities to its row of `sums`. `cell` gives the value of (row, feature).
    void addProbabilities(const std::function<double(int, int)>& cell, Matrix& sums, const std::stop_token& stop) const;

private:
    class Builder;

    struct Node {
        /// Negative in a leaf.
        int feature = -1;
        int firstChild = 0;
        int childCount = 0;
        /// Where its class shares start in m_shares. A branch that no case took has its parent's.
        int shares = 0;
        /// The threshold of a numeric test.
        double threshold = 0;
        /// The category that leads here from a categorical test, else Missing.
        double category = Missing;
        /// Its part of the parent's known cases.
        double part = 0;
    };

    /// The child that a known value leads to, or -1 for a category that training never saw.
    int childFor(const Node& node, double value) const;

    std::vector<Node> m_nodes;
    std::vector<float> m_shares;
};

} // namespace cawpe
