#include "core/study/analysis/comparison.h"

#include "core/support/matrix.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

void rankColumns(const ScoreTable& table, Comparison& comparison)
{
    std::vector<std::vector<double>> losses(table.datasetCount());
    for (int d = 0; d < table.datasetCount(); ++d) {
        for (const ScoreColumn& column : table.columns)
            losses[d].push_back(table.measure.gain(0, column.scores[d]));
    }
    FriedmanTest test = friedmanTest(losses);
    comparison.ranks = std::move(test.ranks);
    comparison.meanRanks = std::move(test.meanRanks);
    comparison.friedmanP = test.p;
    comparison.order = indices(table.columnCount());
    std::ranges::stable_sort(comparison.order, {}, [&](int k) { return comparison.meanRanks[k]; });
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
    rankColumns(table, comparison);
    comparison.cliques = findCliques(comparison);
    return comparison;
}

} // namespace cawpe
