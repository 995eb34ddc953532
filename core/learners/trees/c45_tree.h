#pragma once

#include "core/learners/description.h"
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
    ModelDescription describe(const DescriptionRequest& request) const;

    /// Adds each row's class probabilities to its row of `sums`. cell(row, feature) gives a value.
    template <typename Cell>
    void addProbabilities(Cell cell, Matrix& sums, const std::stop_token& stop) const
    {
        std::vector<std::pair<int, double>> pending;
        for (int row = 0; row < sums.rows(); ++row) {
            throwIfStopped(stop);
            descend([&](int feature) { return cell(row, feature); },
                    [&](int node, double part) { m_shares.addTo(sums.row(row), m_nodes[node].shares, float(part)); },
                    pending);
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

    /// Calls stopAt(node, part) wherever a part of one row comes to rest. `pending` is empty working space.
    template <typename Cell, typename StopAt>
    void descend(Cell cell, StopAt stopAt, std::vector<std::pair<int, double>>& pending) const
    {
        pending.emplace_back(0, 1);
        while (!pending.empty()) {
            auto [index, part] = pending.back();
            pending.pop_back();
            int next = Nowhere;
            while (m_nodes[index].feature >= 0 && (next = childFor(m_nodes[index], cell(m_nodes[index].feature))) >= 0)
                index = next;
            if (next != Everywhere) {
                stopAt(index, part);
                continue;
            }
            const Node& node = m_nodes[index];
            for (int child = node.firstChild; child < node.firstChild + node.childCount; ++child)
                pending.emplace_back(child, part * m_nodes[child].part);
        }
    }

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
