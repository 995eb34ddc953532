#include "core/study/statistics.h"

#include "core/statistics/intervals.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

#include <boost/math/special_functions/gamma.hpp>

namespace cawpe {
namespace {

constexpr int MostPairsForExactTest = 25;

/// A bound on the rounding in `a - b`. In floating point 0.3 - 0.2 is not 0.2 - 0.1, yet the two must tie.
double slackOf(double a, double b)
{
    return 1e-14 * std::max(std::abs(a), std::abs(b));
}

struct Ranking {
    std::vector<double> ranks;
    /// The sum of t^3 - t over the groups of t tied values.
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

void rankDatasets(const ScoreTable& table, Comparison& comparison)
{
    comparison.meanRanks.assign(table.columnCount(), 0);
    double ties = 0;
    for (int d = 0; d < table.datasetCount(); ++d) {
        std::vector<double> losses;
        std::vector<double> slack;
        for (const ScoreColumn& column : table.columns) {
            losses.push_back(table.measure.gain(0, column.scores[d]));
            slack.push_back(slackOf(column.scores[d], 0));
        }
        Ranking ranking = midRanks(losses, slack);
        std::ranges::transform(comparison.meanRanks, ranking.ranks, comparison.meanRanks.begin(), std::plus());
        ties += ranking.ties;
        comparison.ranks.push_back(std::move(ranking.ranks));
    }
    for (double& rank : comparison.meanRanks)
        rank /= table.datasetCount();
    comparison.order = indices(table.columnCount());
    std::ranges::stable_sort(comparison.order, {}, [&](int k) { return comparison.meanRanks[k]; });
    comparison.friedmanP = friedmanP(comparison.meanRanks, table.datasetCount(), ties);
}

std::vector<PairTest> testPairs(const ScoreTable& table)
{
    std::vector<PairTest> pairs;
    std::vector<double> p;
    for (int a = 0; a < table.columnCount(); ++a) {
        for (int b = a + 1; b < table.columnCount(); ++b) {
            p.push_back(wilcoxonP(table.columns[a].scores, table.columns[b].scores));
            pairs.push_back({a, b, winLossOf(gains(table, a, b)), p.back(), 1});
        }
    }
    const std::vector<double> adjusted = holmAdjusted(p);
    for (std::size_t i = 0; i < pairs.size(); ++i)
        pairs[i].pHolm = adjusted[i];
    return pairs;
}

std::vector<std::vector<int>> findCliques(const Comparison& comparison)
{
    const std::vector<int>& order = comparison.order;
    if (comparison.friedmanP > SignificanceLevel)
        return {order};
    std::vector<std::vector<int>> cliques;
    auto end = order.begin();
    for (auto first = order.begin(); first != order.end(); ++first) {
        const auto covered = end;
        const auto differsFromNext = [&](int k) { return comparison.pair(k, *end).pHolm <= SignificanceLevel; };
        while (end != order.end() && std::none_of(first, end, differsFromNext))
            ++end;
        if (end > covered && end - first > 1)
            cliques.emplace_back(first, end);
    }
    return cliques;
}

} // namespace

double trueDifference(double a, double b)
{
    return std::abs(a - b) <= slackOf(a, b) ? 0 : a - b;
}

double wilcoxonP(std::span<const double> a, std::span<const double> b)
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
    if (n <= MostPairsForExactTest)
        return exactSignedRankP(ranking.ranks, w);
    const double z = (w - n * (n + 1) / 4) / std::sqrt(n * (n + 1) * (2 * n + 1) / 24 - ranking.ties / 48);
    return std::erfc(std::abs(z) / std::sqrt(2.0));
}

double pairedTP(std::span<const double> a, std::span<const double> b)
{
    std::vector<double> differences(a.size());
    std::ranges::transform(a, b, differences.begin(), trueDifference);
    return differences.size() < 2 ? NAN : correctedT(differences, 0).p;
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

double median(std::vector<double> values)
{
    if (values.empty() || std::isnan(mean(values)))
        return NAN;
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

QString pText(double p)
{
    return p > 0 && p < 1e-4 ? QString::number(p, 'e', 1) : fixedNumber(p, 4);
}

FittedLine fitLine(std::span<const double> x, std::span<const double> y)
{
    const double meanX = mean(x);
    const double meanY = mean(y);
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        const double dx = trueDifference(x[i], meanX);
        const double dy = trueDifference(y[i], meanY);
        xx += dx * dx;
        xy += dx * dy;
        yy += dy * dy;
    }
    if (xx == 0 || yy == 0)
        return {meanY, 0, 0};
    return {meanY - xy / xx * meanX, xy / xx, xy * xy / (xx * yy)};
}

QString WinLoss::text() const
{
    return QStringList{counted(wins, tr("%1 win"), tr("%1 wins")), counted(losses, tr("%1 loss"), tr("%1 losses")),
                       counted(ties, tr("%1 tie"), tr("%1 ties"))}
        .join(", ");
}

std::vector<double> gains(const ScoreTable& table, int a, int b)
{
    std::vector<double> gains(table.datasetCount());
    std::ranges::transform(table.columns[a].scores, table.columns[b].scores, gains.begin(),
                           [&](double x, double y) { return table.measure.gain(trueDifference(x, y), 0); });
    return gains;
}

WinLoss winLossOf(std::span<const double> gains)
{
    WinLoss record;
    for (const double gain : gains)
        record.add(gain);
    return record;
}

PairTest Comparison::pair(int a, int b) const
{
    const int low = std::min(a, b);
    PairTest test = pairs[low * (2 * int(order.size()) - low - 1) / 2 + std::abs(a - b) - 1];
    if (a > b) {
        std::swap(test.a, test.b);
        std::swap(test.record.wins, test.record.losses);
    }
    return test;
}

Comparison compare(const ScoreTable& table)
{
    Comparison comparison{.pairs = testPairs(table)};
    rankDatasets(table, comparison);
    comparison.cliques = findCliques(comparison);
    return comparison;
}

} // namespace cawpe
