#pragma once

#include "core/learners/learner.h"
#include "core/learners/trees/c45_blanks.h"
#include "core/learners/trees/leaf_shares.h"

namespace cawpe {

struct C45Options {
    double confidence = 0.25;
    int leafSize = 2;
    bool prunes = true;
    bool raisesSubtrees = true;
    /// Without this, every blank cell is shared among the branches, as Quinlan has it.
    bool learnsFromBlanks = true;
};

/// Quinlan's tree: a branch for each category, missing cells shared among the branches, and pessimistic pruning.
class C45Tree {
public:
    C45Tree(const RankedRows& data, std::vector<WeightedRow> cases, const C45Options& options,
            const std::stop_token& stop);
    static Cost growingCost(const Shape& shape);
    static C45Tree read(ModelReader& in, int features, int classes);
    void write(ModelWriter& out) const;

    /// Adds each row's class probabilities to its row of `sums`. cell(row, feature) gives a value.
    template <typename Cell>
    void addProbabilities(Cell cell, Matrix& sums, const std::stop_token& stop) const
    {
        std::vector<std::pair<int, double>> pending;
        for (int row = 0; row < sums.rows(); ++row) {
            throwIfStopped(stop);
            pending.emplace_back(0, 1);
            while (!pending.empty()) {
                const double part = pending.back().second;
                const Node* node = &m_nodes[pending.back().first];
                pending.pop_back();
                int next = Nowhere;
                while (node->feature >= 0 && (next = childFor(*node, cell(row, node->feature))) >= 0)
                    node = &m_nodes[next];
                if (next != Everywhere) {
                    m_shares.addTo(sums.row(row), node->shares, float(part));
                    continue;
                }
                for (int child = node->firstChild; child < node->firstChild + node->childCount; ++child)
                    pending.emplace_back(child, part * m_nodes[child].part);
            }
        }
    }

private:
    class Builder;

    struct Node {
        /// Negative in a leaf.
        int feature = -1;
        int firstChild = 0;
        int childCount = 0;
        /// Its number in m_shares. A branch that no case took has its parent's.
        int shares = 0;
        /// Values above it take the second branch. It is BlankValue if blanks do, and Missing in a categorical test.
        double threshold = 0;
        /// The category that leads here from a categorical test, which may be BlankValue.
        double category = 0;
        /// Its part of the parent's known cases.
        double part = 0;
    };

    /// For a category that training never saw.
    static constexpr int Nowhere = -1;
    /// For a blank that has no branch of its own.
    static constexpr int Everywhere = -2;

    explicit C45Tree(LeafShares shares) : m_shares(std::move(shares)) {}

    int childFor(const Node& node, double value) const
    {
        if (std::isunordered(value, node.threshold)) [[unlikely]]
            return childForCategoryOrBlank(node, value);
        return node.firstChild + int(value > node.threshold);
    }
    int childForCategoryOrBlank(const Node& node, double value) const;

    std::vector<Node> m_nodes;
    LeafShares m_shares;
};

} // namespace cawpe
