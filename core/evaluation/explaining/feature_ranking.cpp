#include "core/evaluation/explaining/feature_ranking.h"

#include "core/support/matrix.h"
#include "core/support/random.h"

namespace cawpe {
namespace {

constexpr int MostRows = 20000;
constexpr int MostBins = 12;
/// With this many times as many rows as the square of the bins, the counts in each stay useful.
constexpr double RowsPerSquaredBin = 10;

/// Each row's category or quantile, from 1. A blank is 0.
std::vector<int> binsOf(const Column& column, const std::vector<int>& rows)
{
    std::vector<double> sorted;
    for (const int row : rows) {
        if (!column.isCategorical() && !column.isMissing(row))
            sorted.push_back(column[row]);
    }
    std::ranges::sort(sorted);
    const double count =
        std::clamp(std::floor(std::sqrt(double(sorted.size()) / RowsPerSquaredBin)), 2.0, double(MostBins));
    std::vector<int> bins;
    for (const int row : rows) {
        const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), column[row]);
        const double rank = double((first - sorted.begin()) + (last - sorted.begin())) / 2;
        bins.push_back(column.isMissing(row)
                           ? 0
                           : 1 + int(column.isCategorical() ? column[row] : rank * count / double(sorted.size())));
    }
    return bins;
}

double entropy(std::vector<qint64> values)
{
    std::ranges::sort(values);
    double sum = 0;
    for (auto first = values.begin(); first != values.end();) {
        const auto last = std::upper_bound(first, values.end(), *first);
        const double share = double(last - first) / double(values.size());
        sum -= share * std::log(share);
        first = last;
    }
    return sum;
}

/// The feature's own entropy is left out of the comparisons below, where it cancels.
double jointEntropy(const std::vector<int>& bins, const std::vector<int>& labels, int classes)
{
    std::vector<qint64> pairs(bins.size());
    std::ranges::transform(bins, labels, pairs.begin(),
                           [classes](qint64 bin, int label) { return bin * classes + label; });
    return entropy(std::move(pairs));
}

} // namespace

FeatureRanking FeatureRanking::of(const Dataset& data, const Progress& progress)
{
    constexpr int Shuffles = 4;
    Rng rng(Seed().named("ranking"));
    std::vector<int> rows = indices(data.rowCount());
    rng.shuffle(rows);
    rows.resize(std::min(data.rowCount(), MostRows));
    std::vector<int> labels;
    for (const int row : rows)
        labels.push_back(data.labels[row]);
    std::vector<std::vector<int>> shuffled(Shuffles + 1, labels);
    for (std::vector<int>& one : shuffled)
        rng.shuffle(one);
    const double ofClass = std::max(entropy({labels.begin(), labels.end()}), 1e-12);

    FeatureRanking ranking;
    for (const ColumnPtr& column : data.features) {
        progress.report(double(ranking.shares.size()) / data.featureCount());
        const std::vector<int> bins = binsOf(*column, rows);
        double byChance = 0;
        for (int shuffle = 0; shuffle < Shuffles; ++shuffle)
            byChance += jointEntropy(bins, shuffled[shuffle], data.classCount()) / Shuffles;
        const auto share = [&](const std::vector<int>& of) {
            return std::clamp((byChance - jointEntropy(bins, of, data.classCount())) / ofClass, 0.0, 1.0);
        };
        ranking.shares.push_back(share(labels));
        ranking.chance = std::max(ranking.chance, share(shuffled.back()));
    }
    return ranking;
}

} // namespace cawpe
