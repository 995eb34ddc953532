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

std::vector<PairTest> testPairs(const ScoreTable& table, const std::vector<std::pair<int, int>>& columns)
{
    std::vector<PairTest> pairs;
    std::vector<double> p;
    for (const auto& [a, b] : columns) {
        const std::vector<double> gain = gains(table, a, b);
        const SignedRankTest test = wilcoxonTest(table.columns[a].scores, table.columns[b].scores);
        p.push_back(test.p);
        pairs.push_back({.a = a,
                         .b = b,
                         .record = winLossOf(gain),
                         .p = p.back(),
                         .pHolm = 1,
                         .favoursFirst = test.leansPositive == table.measure.higherIsBetter,
                         .gain = correctedT(gain, 0).interval});
    }
    const std::vector<double> adjusted = holmAdjusted(p);
    for (std::size_t i = 0; i < pairs.size(); ++i)
        pairs[i].pHolm = adjusted[i];
    return pairs;
}

std::vector<std::vector<int>> findCliques(const Comparison& comparison)
{
    const std::vector<int>& order = comparison.order;
    if (!comparison.ranksDiffer())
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

std::vector<PairTest> testAgainstControl(const ScoreTable& table, int control)
{
    std::vector<std::pair<int, int>> columns;
    for (int k = 0; k < table.columnCount(); ++k) {
        if (k != control)
            columns.emplace_back(k, control);
    }
    std::vector<PairTest> pairs = testPairs(table, columns);
    std::ranges::stable_sort(pairs, std::greater(), [](const PairTest& test) { return test.gain.value; });
    return pairs;
}

std::vector<PairTest> withEquivalence(std::vector<PairTest> pairs, const ScoreTable& table)
{
    if (std::isnan(table.measure.rope))
        return pairs;
    std::vector<std::vector<double>> all;
    all.reserve(pairs.size());
    for (const PairTest& test : pairs)
        all.push_back(gains(table, test.a, test.b));
    const std::vector<Equivalence> results = bayesianSignedRank(all, table.measure.rope);
    for (std::size_t i = 0; i < pairs.size(); ++i)
        pairs[i].equivalence = results[i];
    return pairs;
}

int fewestDatasetsToDiffer(std::size_t pairs)
{
    // Winning on all of n datasets gives p = 2 / 2^n.
    return int(std::ceil(std::log2(2 * double(pairs) / SignificanceLevel)));
}

PairTest Comparison::pair(int a, int b) const
{
    const int low = std::min(a, b);
    PairTest test = pairs[low * (2 * int(order.size()) - low - 1) / 2 + std::abs(a - b) - 1];
    if (a > b) {
        std::swap(test.a, test.b);
        std::swap(test.record.wins, test.record.losses);
        test.favoursFirst = !test.favoursFirst;
        test.gain = {.value = -test.gain.value, .low = -test.gain.high, .high = -test.gain.low};
    }
    return test;
}

Comparison compare(const ScoreTable& table)
{
    std::vector<std::pair<int, int>> columns;
    for (int a = 0; a < table.columnCount(); ++a) {
        for (int b = a + 1; b < table.columnCount(); ++b)
            columns.emplace_back(a, b);
    }
    Comparison comparison{.pairs = testPairs(table, columns)};
    rankColumns(table, comparison);
    comparison.cliques = findCliques(comparison);
    return comparison;
}

std::vector<int> Comparison::cliquesHolding(int column) const
{
    std::vector<int> holding = indices(int(cliques.size()));
    std::erase_if(holding, [&](int c) { return std::ranges::count(cliques[c], column) == 0; });
    return holding;
}

std::vector<PairTest> Comparison::rankedPairs() const
{
    std::vector<PairTest> ranked;
    for (auto better = order.begin(); better != order.end(); ++better) {
        for (auto worse = better + 1; worse != order.end(); ++worse)
            ranked.push_back(pair(*better, *worse));
    }
    return ranked;
}

} // namespace cawpe
