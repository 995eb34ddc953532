#include "core/metrics/metrics.h"

#include "core/statistics/intervals.h"
#include "core/support/text.h"

#include <cmath>

namespace cawpe {
namespace {

struct PairCount {
    double ordered = 0;
    double all = 0;
};

/// Counts the (positive, negative) pairs in which the positive scores higher, a tie as half.
void countPairs(Scored part, int positive, PairCount& pairs)
{
    std::vector<float> positives;
    std::vector<float> negatives;
    for (int row = 0; row < part.probabilities.rows(); ++row)
        (part.labels[row] == positive ? positives : negatives).push_back(part.probabilities(row, positive));
    if (positives.empty())
        return;
    // Only the positives are sorted: with many classes they are few, and most negatives lie below them all.
    std::ranges::sort(positives);
    for (const float negative : negatives) {
        if (negative < positives.front()) {
            pairs.ordered += double(positives.size());
        } else {
            const auto [first, last] = std::equal_range(positives.begin(), positives.end(), negative);
            pairs.ordered += double(positives.end() - last) + 0.5 * double(last - first);
        }
    }
    pairs.all += double(positives.size()) * double(negatives.size());
}

double auc(const std::vector<Scored>& parts, std::span<const int> trainCounts)
{
    std::vector<double> weights(trainCounts.begin(), trainCounts.end());
    if (weights.size() == 2)
        weights = weights[0] < weights[1] ? std::vector{1.0, 0.0} : std::vector{0.0, 1.0};
    double sum = 0;
    double totalWeight = 0;
    for (int label = 0; label < std::ssize(weights); ++label) {
        if (weights[label] == 0)
            continue;
        PairCount pairs;
        for (const Scored& part : parts)
            countPairs(part, label, pairs);
        if (pairs.all > 0) {
            sum += weights[label] * pairs.ordered / pairs.all;
            totalWeight += weights[label];
        }
    }
    return totalWeight > 0 ? sum / totalWeight : NAN;
}

std::vector<double> rowScores(Metric metric, const std::vector<Scored>& parts)
{
    std::vector<double> scores;
    std::vector<int> labels;
    for (const Scored& part : parts) {
        labels.insert(labels.end(), part.labels.begin(), part.labels.end());
        for (int row = 0; row < part.probabilities.rows(); ++row) {
            const std::span<const float> p = part.probabilities.row(row);
            scores.push_back(metric == Metric::Nll ? -std::log2(std::clamp(double(p[part.labels[row]]), NllFloor, 1.0))
                                                   : double(argMax(p) == part.labels[row]));
        }
    }
    if (metric == Metric::BalancedAccuracy) {
        std::vector<int> counts(parts.front().probabilities.cols());
        for (const int label : labels)
            ++counts[label];
        const double present = double(std::ssize(counts) - std::ranges::count(counts, 0));
        for (std::size_t i = 0; i < scores.size(); ++i)
            scores[i] *= double(scores.size()) / (present * counts[labels[i]]);
    }
    return scores;
}

} // namespace

QString metricId(Metric metric)
{
    return std::array{"accuracy", "balanced_accuracy", "auc", "nll"}[int(metric)];
}

QString metricName(Metric metric)
{
    return std::array{tr("Accuracy"), tr("Balanced accuracy"), tr("AUC"), tr("NLL (bits)")}[int(metric)];
}

QString metricHelp(Metric metric)
{
    return std::array{
        tr("The share of held-out rows that were classified correctly."),
        tr("The mean of the classes' recalls, so that a rare class counts as much as a common one."),
        tr("The chance that a row of a class gets a higher probability of that class than a row of another."),
        tr("The mean of −log₂ of the true class's probability, which is floored at 0.01. Lower is better.")}[int(
        metric)];
}

QString formatScore(Metric metric, double value)
{
    return metric == Metric::Auc || metric == Metric::Nll ? fixedNumber(value, 3) : percent(value);
}

double accuracy(std::span<const int> labels, std::span<const int> decided)
{
    const int right = std::transform_reduce(labels.begin(), labels.end(), decided.begin(), 0, std::plus(),
                                            [](int a, int b) { return int(a == b); });
    return right / double(labels.size());
}

double pooledScore(Metric metric, const std::vector<Scored>& parts, std::span<const int> trainCounts)
{
    return metric == Metric::Auc ? auc(parts, trainCounts) : mean(rowScores(metric, parts));
}

std::vector<double> caseScores(Metric metric, Scored scored)
{
    return rowScores(metric, {scored});
}

std::vector<std::vector<int>> confusionCounts(std::span<const int> labels, std::span<const int> decided, int classes)
{
    std::vector counts(classes, std::vector<int>(classes));
    for (std::size_t i = 0; i < labels.size(); ++i)
        ++counts[labels[i]][decided[i]];
    return counts;
}

} // namespace cawpe
