#include "core/learners/trees/regression_tree.h"

#include "core/support/error.h"

#include <bit>

namespace cawpe {
namespace {

constexpr std::size_t RowsToSumBins = 256;

/// Keeps the products of sums out of the denormal range, where arithmetic is very slow.
float flushed(double value)
{
    return std::abs(value) < 1e-9 ? 0 : float(value);
}

/// A TreeTest of training rows, which their ranks answer without a branch.
class RankTest {
public:
    RankTest(const RankedColumn& column, const TreeTest& test)
        : m_ranks(column.ranks.data()), m_highest(column.rankAtMost(test.threshold, 0, column.missingRank() - 1)),
          m_lowest(test.isCategorical ? m_highest : 0), m_alsoLeft(test.missingGoLeft ? column.missingRank() : -1)
    {
    }

    /// True if the row goes right.
    bool operator()(int row) const
    {
        const int rank = m_ranks[row];
        return (int(unsigned(rank - m_lowest) > unsigned(m_highest - m_lowest)) & int(rank != m_alsoLeft)) != 0;
    }

private:
    const int* m_ranks;
    /// The ranks that go left.
    int m_highest;
    int m_lowest;
    int m_alsoLeft;
};

} // namespace

class RegressionGrower::Splitter {
public:
    struct Region {
        std::span<int> rows;
        /// The rows that the tree does not learn from. They only find their leaves.
        std::span<int> others;
        /// The bins of one feature after another.
        std::vector<Sums> histogram;
    };

    Splitter(RegressionGrower& grower, std::span<const int> features, float penalty, float leastWeight, Seed seed)
        : m_rng(seed), m_grower(grower), m_features(features), m_penalty(penalty), m_leastWeight(leastWeight),
          m_leastCount(float(grower.m_options.leafSize))
    {
        std::size_t mostCuts = 0;
        for (const int feature : features) {
            const std::size_t cuts = grower.m_columns[feature].missingBin();
            m_starts.push_back(m_starts.back() + cuts + 1);
            mostCuts = std::max(mostCuts, cuts);
        }
        m_leftSums.resize(3 * mostCuts);
        m_scores.resize(mostCuts);
    }

    int leafCount() const { return m_leafCount; }

    std::vector<Sums> histogramOf(std::span<const int> rows)
    {
        std::vector<Sums> histogram;
        if (!m_grower.m_spareHistograms.empty()) {
            histogram = std::move(m_grower.m_spareHistograms.back());
            m_grower.m_spareHistograms.pop_back();
        }
        histogram.assign(m_starts.back(), {});
        std::size_t first = 0;
        for (; first + 4 <= m_features.size(); first += 4)
            count<4>(rows, first, histogram);
        for (; first < m_features.size(); ++first)
            count<1>(rows, first, histogram);
        return histogram;
    }

    std::optional<TreeSplit> findSplit(const Region& region)
    {
        if (float(region.rows.size()) < 2 * m_leastCount)
            return {};
        m_total = totalOf(region);
        const float unsplit = m_total.pull * m_total.pull / (m_total.weight + m_penalty + m_leastWeight * 1e-3F);
        m_best = {.score = unsplit * (1 + 1e-5F) + 1e-12F};
        for (std::size_t i = 0; i < m_features.size(); ++i) {
            const std::span<const Sums> bins = binsOf(region, i);
            search(i, bins, false);
            if (bins.back().count > 0)
                search(i, bins, true);
        }
        if (m_best.bin < 0)
            return {};
        return TreeSplit{bestTest(binsOf(region, m_best.feature)), m_best.score - unsplit};
    }

    std::array<Region, 2> divide(Region region, const TreeTest& test, bool childrenAreLeaves)
    {
        const RankTest goesRight(m_grower.m_data.columns[test.feature], test);
        const std::size_t left = partitionLeft(region.rows, goesRight);
        const std::size_t othersLeft = partitionLeft(region.others, goesRight);
        std::array<Region, 2> sides{{{.rows = region.rows.first(left), .others = region.others.first(othersLeft)},
                                     {.rows = region.rows.subspan(left), .others = region.others.subspan(othersLeft)}}};
        if (childrenAreLeaves) {
            release(region);
            return sides;
        }
        // Only the smaller side is counted. The larger is what remains of the parent.
        const bool rightIsSmaller = 2 * left > region.rows.size();
        Region& smaller = sides[rightIsSmaller];
        smaller.histogram = histogramOf(smaller.rows);
        std::ranges::transform(region.histogram, smaller.histogram, region.histogram.begin(), std::minus());
        sides[!rightIsSmaller].histogram = std::move(region.histogram);
        return sides;
    }

    int makeLeaf(Region region)
    {
        release(region);
        for (const std::span<int> rows : {region.rows, region.others}) {
            for (const int row : rows)
                m_grower.m_leaves[row] = m_leafCount;
        }
        return m_leafCount++;
    }

private:
    struct Best {
        float score;
        std::size_t feature = 0;
        int bin = -1;
        bool missingGoLeft = false;
        float leftCount = 0;
    };

    Sums totalOf(const Region& region) const
    {
        // The bins of a small region have been through many subtractions, and are no fewer than its rows.
        if (!m_features.empty() && region.rows.size() > RowsToSumBins) {
            const std::span<const Sums> bins = binsOf(region, 0);
            return std::accumulate(bins.begin(), bins.end(), Sums{});
        }
        return std::accumulate(region.rows.begin(), region.rows.end(), Sums{},
                               [this](Sums sum, int row) { return sum + m_grower.m_rowSums[row]; });
    }

    void release(Region& region)
    {
        if (!region.histogram.empty())
            m_grower.m_spareHistograms.push_back(std::move(region.histogram));
    }

    /// Several features at once, so that rows which share a bin do not wait for each other.
    template <int Width>
    void count(std::span<const int> rows, std::size_t first, std::vector<Sums>& histogram) const
    {
        throwIfStopped(m_grower.m_stop);
        std::array<const std::uint16_t*, Width> bins{};
        std::array<Sums*, Width> sums{};
        for (int i = 0; i < Width; ++i) {
            bins[i] = m_grower.m_columns[m_features[first + i]].bins.data();
            sums[i] = &histogram[m_starts[first + i]];
        }
        const Sums* rowSums = m_grower.m_rowSums.data();
        for (const int row : rows) {
            const Sums own = rowSums[row];
#pragma GCC unroll 4
            for (int i = 0; i < Width; ++i)
                sums[i][bins[i][row]] = sums[i][bins[i][row]] + own;
        }
    }

    std::span<const Sums> binsOf(const Region& region, std::size_t feature) const
    {
        return std::span(region.histogram).subspan(m_starts[feature], m_starts[feature + 1] - m_starts[feature]);
    }

    void search(std::size_t feature, std::span<const Sums> bins, bool missingGoLeft)
    {
        const std::size_t cuts = bins.size() - 1;
        float* pulls = m_leftSums.data();
        float* weights = pulls + cuts;
        float* counts = weights + cuts;
        const bool isCategorical = m_grower.m_data.columns[m_features[feature]].isCategorical;
        const Sums start = missingGoLeft ? bins.back() : Sums{};
        if (m_grower.m_options.randomCuts && !isCategorical)
            return tryRandomCut(feature, bins, start, missingGoLeft);
        Sums left = start;
        for (std::size_t bin = 0; bin < cuts; ++bin) {
            if (isCategorical) [[unlikely]]
                left = start;
            left = left + bins[bin];
            pulls[bin] = left.pull;
            weights[bin] = left.weight;
            counts[bin] = left.count;
        }
        if (!scoreCuts(cuts, pulls, weights, counts))
            return;
        for (std::size_t bin = 0; bin < cuts; ++bin) {
            if (m_scores[bin] > m_best.score && bins[bin].count > 0)
                m_best = {m_scores[bin], feature, int(bin), missingGoLeft, counts[bin]};
        }
    }

    void tryRandomCut(std::size_t feature, std::span<const Sums> bins, Sums left, bool missingGoLeft)
    {
        int first = 0;
        int last = int(bins.size()) - 2;
        while (first < last && bins[first].count == 0)
            ++first;
        while (last > first && bins[last].count == 0)
            --last;
        // With one value, the only cut parts it from the blanks.
        int cut = first + m_rng.below(std::max(1, last - first));
        while (cut > first && bins[cut].count == 0)
            --cut;
        if (last < first || bins[cut].count == 0)
            return;
        left = std::accumulate(bins.begin() + first, bins.begin() + cut + 1, left);
        if (scoreCuts(1, &left.pull, &left.weight, &left.count))
            m_best = {m_scores.front(), feature, cut, missingGoLeft, left.count};
    }

    /// Fills m_scores from the sums on each cut's left, in a loop that vectorises. True if one beats the best so far.
    bool scoreCuts(std::size_t cuts, const float* pulls, const float* weights, const float* counts)
    {
        const Sums total = m_total;
        const float penalty = m_penalty;
        const float leastWeight = m_leastWeight;
        const float leastCount = m_leastCount;
        const float best = m_best.score;
        float* scores = m_scores.data();
        int better = 0;
        for (std::size_t bin = 0; bin < cuts; ++bin) {
            const float leftWeight = weights[bin];
            const float rightWeight = total.weight - leftWeight;
            const float rightPull = total.pull - pulls[bin];
            const int isAllowed = (counts[bin] >= leastCount) & (total.count - counts[bin] >= leastCount) &
                                  (leftWeight >= leastWeight) & (rightWeight >= leastWeight);
            const float score =
                pulls[bin] * pulls[bin] / (leftWeight + penalty) + rightPull * rightPull / (rightWeight + penalty);
            scores[bin] = std::bit_cast<float>(std::bit_cast<int>(score) & -isAllowed);
            better |= scores[bin] > best;
        }
        return better != 0;
    }

    TreeTest bestTest(std::span<const Sums> bins) const
    {
        const int feature = m_features[m_best.feature];
        const RankedColumn& column = m_grower.m_data.columns[feature];
        const BinnedColumn& binned = m_grower.m_columns[feature];
        const bool missingGoLeft = bins.back().count > 0 ? m_best.missingGoLeft : 2 * m_best.leftCount > m_total.count;
        const double highestLeft = column.values[binned.firstRanks[m_best.bin + 1] - 1];
        if (column.isCategorical)
            return {highestLeft, feature, true, missingGoLeft};
        int next = m_best.bin + 1;
        while (next < binned.missingBin() && bins[next].count == 0)
            ++next;
        const double threshold = next < binned.missingBin()
                                     ? thresholdBetween(highestLeft, column.values[binned.firstRanks[next]])
                                     : std::numeric_limits<double>::infinity();
        return {threshold, feature, false, missingGoLeft};
    }

    Rng m_rng;
    RegressionGrower& m_grower;
    std::span<const int> m_features;
    std::vector<std::size_t> m_starts{0};
    std::vector<float> m_leftSums;
    std::vector<float> m_scores;
    float m_penalty;
    float m_leastWeight;
    float m_leastCount;
    int m_leafCount = 0;
    Sums m_total{};
    Best m_best{};
};

RegressionGrower::RegressionGrower(const RankedRows& data, const RegressionOptions& options,
                                   const std::stop_token& stop)
    : m_data(data), m_options(options), m_stop(stop), m_rowSums(data.rowCount()), m_leaves(data.rowCount())
{
    for (const RankedColumn& column : data.columns) {
        throwIfStopped(stop);
        m_columns.push_back(binned(column, options.bins));
    }
}

RegressionTree RegressionGrower::grow(std::span<const float> pulls, std::span<const float> weights, std::span<int> rows,
                                      std::span<const int> features, Seed seed)
{
    // The best split does not depend on the scale of either, so both are brought near 1 to suit floats.
    double pullSum = 1e-100;
    double weightSum = 1e-100;
    for (const int row : rows) {
        pullSum += std::abs(pulls[row]);
        weightSum += weights[row];
    }
    const double pullScale = double(rows.size()) / pullSum;
    const double weightScale = double(rows.size()) / weightSum;
    for (const int row : rows)
        m_rowSums[row] = {flushed(pulls[row] * pullScale), flushed(weights[row] * weightScale), 1, 0};
    // A side lighter than this could be the rounding left by a subtraction.
    const float leastWeight = std::min(0.5F, 1e-5F * float(rows.size()));
    Splitter splitter(*this, features, float(std::min(m_options.penalty * weightScale, 1e12)), leastWeight, seed);
    std::vector<int> others = indices(m_data.rowCount());
    for (const int row : rows)
        others[row] = -1;
    others.resize(partitionLeft(std::span(others), [](int row) { return row < 0; }));
    Tree shape =
        growTree(splitter, Splitter::Region{.rows = rows, .others = others, .histogram = splitter.histogramOf(rows)},
                 m_options.limits);
    return {std::move(shape), std::vector<double>(splitter.leafCount())};
}

RegressionTree fitRegressionTree(const Rows& rows, std::span<const double> targets, TreeLimits limits,
                                 const std::stop_token& stop)
{
    const RankedRows data(rows, stop);
    const double mean = std::accumulate(targets.begin(), targets.end(), 0.0) / rows.size();
    std::vector<float> centred(rows.size());
    std::ranges::transform(targets, centred.begin(), [mean](double target) { return float(target - mean); });
    RegressionGrower grower(data, {.limits = limits, .bins = MostBins}, stop);
    std::vector<int> all = indices(rows.size());
    RegressionTree tree = grower.grow(centred, std::vector(rows.size(), 1.0F), all, indices(rows.featureCount()));
    std::vector<int> counts(tree.leafValues.size());
    const std::span<const int> leaves = grower.leaves();
    for (int row = 0; row < rows.size(); ++row)
        tree.leafValues[leaves[row]] += (targets[row] - tree.leafValues[leaves[row]]) / ++counts[leaves[row]];
    return tree;
}

} // namespace cawpe
