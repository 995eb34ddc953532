#pragma once

#include "core/support/matrix.h"

#include <array>
#include <cmath>
#include <optional>

namespace cawpe {

class ModelReader;
class ModelWriter;

/// The question that a node of a binary tree asks.
struct TreeTest {
    /// Values up to this go left. Of a categorical feature, this category alone goes left.
    double threshold;
    int feature;
    bool isCategorical;
    bool missingGoLeft;

    bool goesRight(double value) const
    {
        if (std::isnan(value)) [[unlikely]]
            return !missingGoLeft;
        if (isCategorical) [[unlikely]]
            return value != threshold;
        return value > threshold;
    }
};

/// The shape of a binary tree in one array. The root is node 0, and children come after their parent.
/// Leaves hold numbers, whose meaning is the owner's.
class Tree {
public:
    /// Its tests are of so many features, and its leaves' numbers are below `leaves`.
    static Tree read(ModelReader& in, int features, int leaves);
    void write(ModelWriter& out) const;

    int size() const { return int(m_nodes.size()); }
    bool isLeaf(int node) const { return m_nodes[node].isLeaf; }
    /// The right child follows it.
    int leftChild(int node) const { return m_nodes[node].next; }
    TreeTest test(int node) const { return m_nodes[node].test(); }

    /// Gives a leaf two children and returns the left one.
    int split(int node, const TreeTest& test)
    {
        const int left = size();
        m_nodes[node] = {test.threshold, left, unsigned(test.feature), test.isCategorical, test.missingGoLeft, false};
        m_nodes.resize(left + 2);
        return left;
    }
    void setLeaf(int node, int number) { m_nodes[node].next = number; }
    void shrink() { m_nodes.shrink_to_fit(); }

    /// Calls visit(node) from the root to one row's leaf. cell(feature) gives a value.
    template <typename Cell, typename Visit>
    void descend(Cell cell, Visit visit) const
    {
        int node = 0;
        for (; !isLeaf(node); node = leftChild(node) + test(node).goesRight(cell(test(node).feature)))
            visit(node);
        visit(node);
    }

    /// Calls reach(row, leaf number) for each of `rows` rows in order. cell(row, feature) gives a value.
    template <typename Cell, typename Reach>
    void route(int rows, Cell cell, Reach reach) const
    {
        // Rows descend side by side, so that one's wait for memory hides behind the others' steps.
        constexpr int Lanes = 8;
        const Node* root = m_nodes.data();
        for (int first = 0; first < rows; first += Lanes) {
            const int lanes = std::min(Lanes, rows - first);
            std::array<int, Lanes> at{};
            for (bool arrived = root->isLeaf; !arrived;) {
                arrived = true;
                for (int lane = 0; lane < lanes; ++lane) {
                    const Node& node = root[at[lane]];
                    const int child = node.next + node.test().goesRight(cell(first + lane, int(node.feature)));
                    at[lane] += (child - at[lane]) * !node.isLeaf;
                    arrived &= root[at[lane]].isLeaf;
                }
            }
            for (int lane = 0; lane < lanes; ++lane)
                reach(first + lane, root[at[lane]].next);
        }
    }

private:
    struct Node {
        double threshold = 0;
        /// The left child, or a leaf's number.
        int next = 0;
        unsigned feature : 29 = 0;
        bool isCategorical : 1 = false;
        bool missingGoLeft : 1 = false;
        bool isLeaf : 1 = true;

        TreeTest test() const { return {threshold, int(feature), isCategorical, missingGoLeft}; }
    };

    std::vector<Node> m_nodes{1};
};

/// Refuses stored nodes that make no tree, in which a descent might never end.
class ParentCheck {
public:
    explicit ParentCheck(int nodes);
    /// The children must exist, come after their parent, and have no other.
    void adopt(int parent, int firstChild, int children);

private:
    std::vector<bool> m_hasParent;
};

/// 0 sets no limit.
struct TreeLimits {
    int depth = 0;
    /// With this limit the tree grows where the gain is greatest first.
    int leaves = 0;
};

struct TreeSplit {
    TreeTest test;
    double gain;
};

/// Moves the items for which goesRight is false to the front, without a branch to mispredict. Returns their count.
template <typename T, typename GoesRight>
std::size_t partitionLeft(std::span<T> items, GoesRight goesRight)
{
    std::size_t left = 0;
    for (T& item : items) {
        const bool isLeft = !goesRight(item);
        std::swap(item, items[left]);
        left += isLeft;
    }
    return left;
}

/// Grows any binary tree, without recursion. A Region is the splitter's record of the rows in a node. The splitter has
///   std::optional<TreeSplit> findSplit(Region&)
///   std::array<Region, 2> divide(Region, const TreeTest&, bool childrenAreLeaves)
///   int makeLeaf(Region)
template <typename Splitter, typename Region>
Tree growTree(Splitter& splitter, Region all, TreeLimits limits)
{
    struct Bud {
        int node;
        int depth;
        Region region;
        std::optional<TreeSplit> split;
    };
    const bool bestFirst = limits.leaves > 0;
    const auto lessGain = [](const Bud& a, const Bud& b) {
        return (a.split ? a.split->gain : -1) < (b.split ? b.split->gain : -1);
    };
    Tree tree;
    std::vector<Bud> buds;
    const auto isFull = [&] { return bestFirst && tree.size() >= 2 * limits.leaves - 1; };
    const auto isLast = [&](int depth) { return isFull() || (limits.depth > 0 && depth >= limits.depth); };
    const auto examine = [&](Bud& bud) {
        bud.split = isLast(bud.depth) ? std::nullopt : splitter.findSplit(bud.region);
    };
    const auto add = [&](int node, int depth, Region region) {
        buds.push_back({node, depth, std::move(region)});
        if (bestFirst) {
            examine(buds.back());
            std::ranges::push_heap(buds, lessGain);
        }
    };
    add(0, 0, std::move(all));
    while (!buds.empty()) {
        if (bestFirst)
            std::ranges::pop_heap(buds, lessGain);
        else
            examine(buds.back());
        Bud bud = std::move(buds.back());
        buds.pop_back();
        if (!bud.split || isFull()) {
            tree.setLeaf(bud.node, splitter.makeLeaf(std::move(bud.region)));
            continue;
        }
        const int left = tree.split(bud.node, bud.split->test);
        auto sides = splitter.divide(std::move(bud.region), bud.split->test, isLast(bud.depth + 1));
        add(left + 1, bud.depth + 1, std::move(sides[1]));
        add(left, bud.depth + 1, std::move(sides[0]));
    }
    tree.shrink();
    return tree;
}

} // namespace cawpe
