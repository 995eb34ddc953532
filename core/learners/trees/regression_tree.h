#pragma once

#include "core/learners/trees/binned_column.h"
#include "core/learners/trees/tree.h"
#include "core/support/random.h"

namespace cawpe {

/// A binary tree with a number in each leaf.
struct RegressionTree {
    Tree shape;
    std::vector<double> leafValues;

    /// Calls take(position, value) for each row in order.
    template <typename Take>
    void predict(const Rows& rows, Take take) const
    {
        shape.route(
            rows.size(), [&](int row, int feature) { return rows.value(row, feature); },
            [&](int row, int leaf) { take(row, leafValues[leaf]); });
    }
};

/// The least-squares tree for `targets`, one for each row, with the mean in each leaf. The rows' labels are not read.
RegressionTree fitRegressionTree(const Rows& rows, std::span<const double> targets, TreeLimits limits,
                                 const std::stop_token& stop);

struct RegressionOptions {
    TreeLimits limits;
    int leafSize = 1;
    /// Added to a side's weight when its gain is reckoned, which holds back splits that rest on little.
    double penalty = 0;
    /// A feature with more distinct values than this is cut only between groups of about equally many rows.
    int bins = 255;
    /// Tries one random threshold of each numeric feature in place of all.
    bool randomCuts = false;
};

/// Grows the shapes of many regression trees on the same rows, from histograms of their columns.
class RegressionGrower {
public:
    RegressionGrower(const RankedRows& data, const RegressionOptions& options, const std::stop_token& stop);

    /// Maximises the sum over leaves of (sum of `pulls`)^2 / (sum of `weights` + penalty). With pull = weight x
    /// target, that is weighted least squares. Only the listed rows and features are used, and `rows` is reordered.
    /// The leaves are numbered from 0, and their values are 0.
    RegressionTree grow(std::span<const float> pulls, std::span<const float> weights, std::span<int> rows,
                        std::span<const int> features, Seed seed = {});
    /// The leaf of each of the data's rows, in the tree that was grown last.
    std::span<const int> leaves() const { return m_leaves; }

private:
    class Splitter;

    /// Four floats, so that one vector instruction adds them.
    struct alignas(16) Sums {
        float pull;
        float weight;
        float count;
        float unused;

        Sums operator+(const Sums& other) const
        {
            return {pull + other.pull, weight + other.weight, count + other.count, unused + other.unused};
        }
        Sums operator-(const Sums& other) const
        {
            return {pull - other.pull, weight - other.weight, count - other.count, unused - other.unused};
        }
    };

    const RankedRows& m_data;
    RegressionOptions m_options;
    std::stop_token m_stop;
    std::vector<BinnedColumn> m_columns;
    std::vector<Sums> m_rowSums;
    std::vector<std::vector<Sums>> m_spareHistograms;
    std::vector<int> m_leaves;
};

} // namespace cawpe
