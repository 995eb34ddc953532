#include "core/metrics/metrics.h"

#include "core/metrics/class_tally.h"
#include "core/statistics/intervals.h"

#include <cmath>

namespace cawpe {
namespace {

/// How many of `sorted` lie above `value`, a tie counting as half.
double countAbove(const std::vector<float>& sorted, float value)
{
    if (sorted.empty() || value < sorted.front())
        return double(sorted.size());
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    return double(sorted.end() - last) + 0.5 * double(last - first);
}

/// The probabilities of `label` that its own rows got, ascending. With many classes they are few, and most other rows
/// lie below them all, so only these are sorted.
std::vector<float> ownProbabilities(const Scored& part, int label)
{
    std::vector<float> values;
    for (int row = 0; row < part.probabilities.rows(); ++row) {
        if (part.labels[row] == label)
            values.push_back(part.probabilities(row, label));
    }
    std::ranges::sort(values);
    return values;
}

/// The pairs of a row of one class and a row of another, and those in which the first is ranked higher.
struct PairCount {
    int label;
    double weight;
    double ordered = 0;
    double all = 0;
};

/// For each class that has a say in AUC. Their weights sum to 1.
std::vector<PairCount> countPairs(const std::vector<Scored>& parts, std::span<const int> trainCounts)
{
    std::vector<double> weights(trainCounts.begin(), trainCounts.end());
    if (weights.size() == 2)
        weights = weights[0] < weights[1] ? std::vector{1.0, 0.0} : std::vector{0.0, 1.0};
    std::vector<PairCount> counts;
    double totalWeight = 0;
    for (int label = 0; label < std::ssize(weights); ++label) {
        PairCount pairs{.label = label, .weight = weights[label]};
        for (const Scored& part : std::span(parts).first(weights[label] > 0 ? parts.size() : 0)) {
            const std::vector<float> own = ownProbabilities(part, label);
            for (int row = 0; row < part.probabilities.rows() && !own.empty(); ++row)
                pairs.ordered += part.labels[row] == label ? 0 : countAbove(own, part.probabilities(row, label));
            pairs.all += double(own.size()) * double(part.labels.size() - own.size());
        }
        if (pairs.all > 0) {
            counts.push_back(pairs);
            totalWeight += pairs.weight;
        }
    }
    for (PairCount& pairs : counts)
        pairs.weight /= totalWeight;
    return counts;
}

double auc(const std::vector<PairCount>& counts)
{
    double sum = counts.empty() ? NAN : 0;
    for (const PairCount& pairs : counts)
        sum += pairs.weight * pairs.ordered / pairs.all;
    return sum;
}

/// Adds each row's share of one class's ordered pairs, less what the mean row has (DeLong and others, 1988).
void addAucInfluences(const Scored& part, const PairCount& pairs, std::span<double> influences)
{
    const std::vector<float> own = ownProbabilities(part, pairs.label);
    const double area = pairs.ordered / pairs.all;
    const double scale = pairs.weight / pairs.all;
    // Summed up to each of `own`, this gives the other rows that lie below it.
    std::vector<double> below(own.size() + 1);
    for (int row = 0; row < part.probabilities.rows(); ++row) {
        if (part.labels[row] == pairs.label)
            continue;
        const auto [first, last] = std::equal_range(own.begin(), own.end(), part.probabilities(row, pairs.label));
        influences[row] += scale * (double(own.end() - last) + 0.5 * double(last - first) - area * double(own.size()));
        below[first - own.begin()] += 0.5;
        below[last - own.begin()] += 0.5;
    }
    std::partial_sum(below.begin(), below.end(), below.begin());
    for (int row = 0; row < part.probabilities.rows(); ++row) {
        if (part.labels[row] == pairs.label) {
            const auto place = std::ranges::lower_bound(own, part.probabilities(row, pairs.label)) - own.begin();
            influences[row] += scale * (below[place] - area * double(part.labels.size() - own.size()));
        }
    }
}

std::vector<double> aucInfluences(const std::vector<Scored>& parts, const std::vector<PairCount>& counts)
{
    std::vector<double> influences;
    for (const Scored& part : parts) {
        influences.resize(influences.size() + part.labels.size());
        for (const PairCount& pairs : counts)
            addAucInfluences(part, pairs, std::span(influences).last(part.labels.size()));
    }
    return influences;
}

std::vector<double> logLosses(const std::vector<Scored>& parts)
{
    std::vector<double> losses;
    for (const Scored& part : parts) {
        for (int row = 0; row < part.probabilities.rows(); ++row)
            losses.push_back(-std::log2(std::clamp(double(part.probabilities(row, part.labels[row])), NllFloor, 1.0)));
    }
    return losses;
}

ClassTally tallyOf(const std::vector<Scored>& parts)
{
    ClassTally tally(parts.front().probabilities.cols());
    for (const Scored& part : parts)
        tally.add(part);
    return tally;
}

} // namespace

double accuracy(std::span<const int> labels, std::span<const int> decided)
{
    const int right = std::transform_reduce(labels.begin(), labels.end(), decided.begin(), 0, std::plus(),
                                            [](int a, int b) { return int(a == b); });
    return right / double(labels.size());
}

double pooledScore(Metric metric, const std::vector<Scored>& parts, std::span<const int> trainCounts, const Goal& goal)
{
    if (metric == Metric::Auc)
        return auc(countPairs(parts, trainCounts));
    return metric == Metric::Nll ? mean(logLosses(parts)) : tallyOf(parts).score(metric, goal);
}

std::vector<double> rowInfluences(Metric metric, const std::vector<Scored>& parts, std::span<const int> trainCounts,
                                  const Goal& goal)
{
    if (metric == Metric::Auc)
        return aucInfluences(parts, countPairs(parts, trainCounts));
    std::vector<double> influences;
    if (metric == Metric::Nll) {
        influences = logLosses(parts);
        const double centre = mean(influences);
        for (double& influence : influences)
            influence = (influence - centre) / double(influences.size());
        return influences;
    }
    const ClassTally slopes = tallyOf(parts).gradient(metric, goal);
    for (const Scored& part : parts) {
        for (int row = 0; row < std::ssize(part.labels); ++row) {
            const int truth = part.labels[row];
            const int answer = part.decided.empty() ? argMax(part.probabilities.row(row)) : part.decided[row];
            influences.push_back(slopes.actual[truth] + slopes.called[answer] +
                                 (truth == answer ? slopes.right[truth] : 0));
        }
    }
    return influences;
}

std::vector<std::vector<int>> confusionCounts(std::span<const int> labels, std::span<const int> decided, int classes)
{
    std::vector counts(classes, std::vector<int>(classes));
    for (std::size_t i = 0; i < labels.size(); ++i)
        ++counts[labels[i]][decided[i]];
    return counts;
}

} // namespace cawpe
