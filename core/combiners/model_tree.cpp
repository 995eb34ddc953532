#include "core/combiners/model_tree.h"

#include "core/support/error.h"

#include <cmath>
#include <set>

namespace cawpe {
namespace {

constexpr int FewestRowsToSplit = 4;
constexpr double LeastShareOfRootDeviation = 0.05;
/// Each side of a cut keeps this share of the rows. Otherwise noise is peeled off a few rows at a time.
constexpr double LeastSide = 0.2;
constexpr double SmoothingRows = 15;

/// The count times the standard deviation, for values that are 0 or 1.
float spread(int ones, int count)
{
    return std::sqrt(float(ones) * float(count - ones));
}

/// The error to expect on new rows.
double inflatedError(double squaredError, int rows, int parameters)
{
    return std::sqrt(squaredError) * (rows <= parameters ? 10 : double(rows + 2 * parameters) / (rows - parameters));
}

} // namespace

/// A node's rows are the same range of every order.
class ModelTree::Grower {
public:
    struct Subtree {
        Moments moments;
        /// The inputs tested in it before pruning.
        std::set<int> tested;
        double squaredError;
        int parameters;
    };

    Grower(MatrixView table, std::vector<std::vector<int>> orders, std::vector<Node>& nodes, std::stop_token stop)
        : m_table(table), m_target(table.cols() - 1), m_orders(std::move(orders)), m_nodes(nodes),
          m_stop(std::move(stop)), m_goesLeft(table.rows()), m_spare(table.rows()),
          m_leastDeviation(LeastShareOfRootDeviation * spread(onesIn(0, table.rows()), table.rows()) / table.rows())
    {
    }

    /// Appends the pruned subtree to the nodes, its root last.
    Subtree grow(int first, int count)
    {
        throwIfStopped(m_stop);
        const Cut cut = bestCut(first, count);
        if (cut.input < 0)
            return leaf(first, count);
        const std::size_t nodesBefore = m_nodes.size();
        Node node{.rows = count, .input = cut.input, .threshold = cut.threshold};
        partition(first, count, cut);
        Subtree both = grow(first, cut.leftRows);
        node.left = int(m_nodes.size()) - 1;
        Subtree right = grow(first + cut.leftRows, count - cut.leftRows);
        node.right = int(m_nodes.size()) - 1;

        both.moments.add(right.moments);
        both.tested.merge(right.tested);
        both.tested.insert(cut.input);
        both.squaredError = std::lerp(right.squaredError, both.squaredError, double(cut.leftRows) / count);
        both.parameters += right.parameters + 1;
        node.model =
            fitLinearModels(both.moments, {both.tested.begin(), both.tested.end()}, {&m_target, 1}, m_stop).front();
        if (inflatedError(node.model.squaredError, count, node.model.parameterCount()) <=
            inflatedError(both.squaredError, count, both.parameters)) {
            m_nodes.resize(nodesBefore);
            node.input = -1;
            both.squaredError = node.model.squaredError;
            both.parameters = node.model.parameterCount();
        }
        m_nodes.push_back(std::move(node));
        return both;
    }

private:
    struct Cut {
        int input = -1;
        int leftRows = 0;
        double threshold = 0;
    };

    std::span<int> rowsBy(int input, int first, int count) { return std::span(m_orders[input]).subspan(first, count); }

    int onesIn(int first, int count)
    {
        return int(std::ranges::count(rowsBy(0, first, count), 1, [this](int row) { return m_table(row, m_target); }));
    }

    Subtree leaf(int first, int count)
    {
        Moments moments(m_table.cols());
        moments.add(pickRows(m_table, rowsBy(0, first, count)));
        m_nodes.push_back({count, {moments.mean(m_target)}});
        const double variance = moments.covariance(m_target, m_target);
        return {std::move(moments), {}, variance, 1};
    }

    Cut bestCut(int first, int count)
    {
        const int ones = onesIn(first, count);
        float least = spread(ones, count);
        Cut best;
        if (count < FewestRowsToSplit || least <= m_leastDeviation * count)
            return best;
        const int margin = std::max(1, int(LeastSide * count));
        for (int input = 0; input < m_target; ++input) {
            const std::span<const int> rows = rowsBy(input, first, count);
            int leftOnes = 0;
            for (int left = 1; left <= count - margin; ++left) {
                leftOnes += int(m_table(rows[left - 1], m_target));
                const double below = m_table(rows[left - 1], input);
                const double above = m_table(rows[left], input);
                if (left < margin || below == above)
                    continue;
                if (const float sum = spread(leftOnes, left) + spread(ones - leftOnes, count - left); sum < least) {
                    least = sum;
                    best = {input, left, (below + above) / 2};
                }
            }
        }
        return best;
    }

    void partition(int first, int count, const Cut& cut)
    {
        const std::span<const int> byCut = rowsBy(cut.input, first, count);
        for (int i = 0; i < count; ++i)
            m_goesLeft[byCut[i]] = char(i < cut.leftRows);
        for (int input = 0; input < m_target; ++input) {
            const std::span<int> rows = rowsBy(input, first, count);
            std::ranges::partition_copy(rows, m_spare.begin(), m_spare.begin() + cut.leftRows,
                                        [this](int row) { return m_goesLeft[row]; });
            std::copy_n(m_spare.begin(), count, rows.begin());
        }
    }

    MatrixView m_table;
    int m_target;
    std::vector<std::vector<int>> m_orders;
    std::vector<Node>& m_nodes;
    std::stop_token m_stop;
    std::vector<char> m_goesLeft;
    std::vector<int> m_spare;
    double m_leastDeviation;
};

ModelTree::ModelTree(MatrixView table, std::vector<std::vector<int>> orders, const std::stop_token& stop)
{
    Grower(table, std::move(orders), m_nodes, stop).grow(0, table.rows());
}

double ModelTree::predictFrom(const Node& node, std::span<const float> row) const
{
    const double own = node.model.predict(row);
    if (node.input < 0)
        return own;
    const Node& child = m_nodes[row[node.input] <= node.threshold ? node.left : node.right];
    return (child.rows * predictFrom(child, row) + SmoothingRows * own) / (child.rows + SmoothingRows);
}

} // namespace cawpe
