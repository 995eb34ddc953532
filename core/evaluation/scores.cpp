#include "core/evaluation/scores.h"

namespace cawpe {
namespace {

Scored partOf(const Plan& plan, int split, MatrixView cases)
{
    const int first = plan.firstCase(split);
    const int count = plan.caseCount(split);
    return {std::span(plan.caseLabels()).subspan(first, count), cases.slice(first, count)};
}

/// Undefined scores are left out.
std::vector<double> splitScores(const Plan& plan, Metric metric, MatrixView cases)
{
    std::vector<double> scores;
    for (int split = 0; split < plan.splitCount(); ++split) {
        const std::vector<int> counts =
            metric == Metric::Auc ? plan.trainRows(split).classCounts() : std::vector<int>();
        const double value = pooledScore(metric, {partOf(plan, split, cases)}, counts);
        if (!std::isnan(value))
            scores.push_back(value);
    }
    return scores;
}

std::vector<double> splitAccuracies(const Plan& plan, std::span<const int> decided)
{
    std::vector<double> accuracies;
    for (int split = 0; split < plan.splitCount(); ++split) {
        const auto part = [&](std::span<const int> all) {
            return all.subspan(plan.firstCase(split), plan.caseCount(split));
        };
        accuracies.push_back(accuracy(part(plan.caseLabels()), part(decided)));
    }
    return accuracies;
}

double testToTrainRatio(const Plan& plan)
{
    return double(plan.caseCount(0)) / double(plan.splits().front().train.size());
}

std::vector<double> minus(std::vector<double> a, const std::vector<double>& b)
{
    std::ranges::transform(a, b, a.begin(), std::minus());
    return a;
}

} // namespace

double score(const Plan& plan, Metric metric, MatrixView cases)
{
    if (plan.protocol().kind == Protocol::Kind::Resamples)
        return mean(splitScores(plan, metric, cases));
    std::vector<Scored> parts;
    for (int split = 0; split < plan.splitCount(); ++split)
        parts.push_back(partOf(plan, split, cases));
    return pooledScore(metric, parts, Rows(plan.data()).classCounts());
}

Interval accuracyInterval(const Plan& plan, std::span<const int> decided)
{
    if (plan.casesAreDistinct())
        return wilsonInterval(accuracy(plan.caseLabels(), decided), plan.caseCount());
    const Interval interval = correctedT(splitAccuracies(plan, decided), testToTrainRatio(plan)).interval;
    return {interval.value, std::max(0.0, interval.low), std::min(1.0, interval.high)};
}

Difference accuracyDifference(const Plan& plan, std::span<const int> a, std::span<const int> b)
{
    if (!plan.casesAreDistinct())
        return correctedT(minus(splitAccuracies(plan, a), splitAccuracies(plan, b)), testToTrainRatio(plan));
    std::vector<double> differences(plan.caseCount());
    for (int i = 0; i < plan.caseCount(); ++i)
        differences[i] = int(a[i] == plan.caseLabels()[i]) - int(b[i] == plan.caseLabels()[i]);
    const auto count = [&](double value) { return int(std::ranges::count(differences, value)); };
    return {pairedDifference(differences).interval, mcNemarP(count(1), count(-1))};
}

Difference scoreDifference(const Plan& plan, Metric metric, MatrixView a, MatrixView b)
{
    if (metric == Metric::Accuracy)
        return accuracyDifference(plan, decisions(a), decisions(b));
    if (plan.casesAreDistinct() && metric != Metric::Auc)
        return pairedDifference(
            minus(caseScores(metric, {plan.caseLabels(), a}), caseScores(metric, {plan.caseLabels(), b})));
    // Pooled AUC is not the mean over folds: the folds give the spread, and the pooled scores the centre.
    std::vector<double> differences = minus(splitScores(plan, metric, a), splitScores(plan, metric, b));
    if (plan.protocol().kind == Protocol::Kind::CrossValidation) {
        const double shift = score(plan, metric, a) - score(plan, metric, b) - mean(differences);
        for (double& difference : differences)
            difference += shift;
    }
    return correctedT(differences, testToTrainRatio(plan));
}

double commonestClassAccuracy(const Plan& plan)
{
    std::vector<int> answers;
    for (int split = 0; split < plan.splitCount(); ++split) {
        const std::vector<int> counts = plan.trainRows(split).classCounts();
        answers.insert(answers.end(), plan.caseCount(split), int(std::ranges::max_element(counts) - counts.begin()));
    }
    return accuracy(plan.caseLabels(), answers);
}

Scores scoresOf(const Plan& plan, MatrixView cases)
{
    Scores scores{};
    std::ranges::transform(AllMetrics, scores.begin(), [&](Metric metric) { return score(plan, metric, cases); });
    return scores;
}

} // namespace cawpe
