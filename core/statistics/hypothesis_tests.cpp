#include "core/statistics/hypothesis_tests.h"

#include "core/statistics/intervals.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

#include <boost/math/special_functions/gamma.hpp>

namespace cawpe {
namespace {

constexpr int MostPairsForExactTest = 50;

/// A bound on the rounding in `a - b`. In floating point 0.3 - 0.2 is not 0.2 - 0.1, yet the two must tie.
double slackOf(double a, double b)
{
    return 1e-14 * std::max(std::abs(a), std::abs(b));
}

struct Ranking {
    std::vector<double> ranks;
    /// The sum of t^3 - t over the sets of t tied values.
    double ties = 0;
};

/// The smallest value has rank 1. Values tie if they are no further apart than their slack.
Ranking midRanks(std::span<const double> values, std::span<const double> slack)
{
    const int count = int(values.size());
    std::vector<int> order = indices(count);
    std::ranges::sort(order, {}, [&](int i) { return values[i]; });
    const auto tied = [&](int i, int j) { return values[j] - values[i] <= std::max(slack[i], slack[j]); };
    Ranking ranking{std::vector<double>(count)};
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && tied(order[first], order[end]))
            ++end;
        for (int i = first; i < end; ++i)
            ranking.ranks[order[i]] = (first + end + 1) / 2.0;
        ranking.ties += std::pow(end - first, 3) - (end - first);
    }
    return ranking;
}

/// Counts the ways to flip signs. Ranks are doubled so that mid-ranks are whole.
double exactSignedRankP(std::span<const double> ranks, double positiveSum)
{
    const int total = int(ranks.size() * (ranks.size() + 1));
    std::vector<double> ways(total + 1);
    ways[0] = 1;
    for (const double rank : ranks) {
        const int step = int(2 * rank);
        for (int sum = total; sum >= step; --sum)
            ways[sum] += ways[sum - step];
    }
    const int tail = std::min(int(2 * positiveSum), total - int(2 * positiveSum));
    return std::min(1.0, 2 * std::accumulate(ways.begin(), ways.begin() + tail + 1, 0.0) / std::exp2(ranks.size()));
}

double friedmanP(std::span<const double> meanRanks, double datasets, double ties)
{
    const double k = double(meanRanks.size());
    double spread = 0;
    for (const double rank : meanRanks)
        spread += std::pow(rank - (k + 1) / 2, 2);
    const double untied = 1 - ties / (datasets * k * (k * k - 1));
    return untied > 0 ? boost::math::gamma_q((k - 1) / 2, 6 * datasets / (k * (k + 1)) * spread / untied) : 1;
}

} // namespace

double trueDifference(double a, double b)
{
    return std::abs(a - b) <= slackOf(a, b) ? 0 : a - b;
}

SignedRankTest wilcoxonTest(std::span<const double> a, std::span<const double> b)
{
    std::vector<double> sizes;
    std::vector<double> slack;
    std::vector<bool> positive;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (const double difference = trueDifference(a[i], b[i]); difference != 0) {
            sizes.push_back(std::abs(difference));
            slack.push_back(slackOf(a[i], b[i]));
            positive.push_back(difference > 0);
        }
    }
    const Ranking ranking = midRanks(sizes, slack);
    const double w = std::inner_product(positive.begin(), positive.end(), ranking.ranks.begin(), 0.0);
    const double n = double(sizes.size());
    const double excess = w - n * (n + 1) / 4;
    const double deviation = std::sqrt(n * (n + 1) * (2 * n + 1) / 24 - ranking.ties / 48);
    return {.p = n <= MostPairsForExactTest ? exactSignedRankP(ranking.ranks, w)
                                            : std::erfc(std::abs(excess) / deviation / std::sqrt(2.0)),
            .leansPositive = excess > 0};
}

double pairedTP(std::span<const double> a, std::span<const double> b, double testToTrainRatio)
{
    std::vector<double> differences(a.size());
    std::ranges::transform(a, b, differences.begin(), trueDifference);
    return differences.size() < 2 ? NAN : correctedT(differences, testToTrainRatio).p;
}

std::vector<double> holmAdjusted(std::span<const double> p)
{
    std::vector<int> order = indices(int(p.size()));
    std::ranges::sort(order, {}, [&](int i) { return p[i]; });
    std::vector<double> adjusted(p.size());
    double highest = 0;
    for (std::size_t place = 0; place < p.size(); ++place) {
        highest = std::max(highest, double(p.size() - place) * p[order[place]]);
        adjusted[order[place]] = std::min(1.0, highest);
    }
    return adjusted;
}

FriedmanTest friedmanTest(const std::vector<std::vector<double>>& rows)
{
    FriedmanTest test{.meanRanks = std::vector<double>(rows.front().size())};
    double ties = 0;
    for (const std::vector<double>& row : rows) {
        std::vector<double> slack(row.size());
        std::ranges::transform(row, slack.begin(), [](double value) { return slackOf(value, 0); });
        Ranking ranking = midRanks(row, slack);
        std::ranges::transform(test.meanRanks, ranking.ranks, test.meanRanks.begin(), std::plus());
        ties += ranking.ties;
        test.ranks.push_back(std::move(ranking.ranks));
    }
    for (double& rank : test.meanRanks)
        rank /= double(rows.size());
    test.p = friedmanP(test.meanRanks, double(rows.size()), ties);
    return test;
}

QString pText(double p)
{
    return p > 0 && p < 1e-4 ? QString::number(p, 'e', 1) : fixedNumber(p, 4);
}

} // namespace cawpe
