#include "core/metrics/decision_rule.h"

#include "core/metrics/curves.h"

#include <cmath>

namespace cawpe {
namespace {

/// How much of the correction for the classes' shares is tried, where more than two classes leave no one threshold.
constexpr std::array CorrectionPowers{0.0, 0.25, 0.5, 0.75, 1.0};

std::vector<int> countsOf(std::span<const int> labels, int classes)
{
    std::vector<int> counts(classes);
    for (const int label : labels)
        ++counts[label];
    return counts;
}

double meritOf(const Goal& goal, double score, const std::vector<int>& counts)
{
    if (std::isnan(score))
        return 0; // The rows lack a class, so no member is better than another.
    if (goal.metric != Metric::Cost)
        return goal.metric == Metric::Nll ? std::exp2(-score) : score;
    double greatest = 0;
    for (int label = 0; label < std::ssize(counts); ++label)
        greatest += goal.cost(label) * counts[label];
    return greatest > 0 ? std::max(0.0, 1 - score * std::reduce(counts.begin(), counts.end()) / greatest) : 1;
}

} // namespace

DecisionRule DecisionRule::atThreshold(double threshold, int positive)
{
    std::vector factors(2, threshold);
    factors[positive] = 1 - threshold;
    return DecisionRule(factors);
}

DecisionRule DecisionRule::correctedForShares(std::span<const int> labels, int classes, double power)
{
    std::vector<double> factors;
    for (const int count : countsOf(labels, classes))
        factors.push_back(count > 0 ? std::pow(count, -power) : 0);
    return DecisionRule(factors);
}

DecisionRule DecisionRule::fit(const Goal& goal, std::span<const int> labels, int classes,
                               const std::function<MatrixView()>& probabilities)
{
    if (goal.metric == Metric::Cost)
        return DecisionRule(goal.costs);
    if (goal.metric == Metric::BalancedAccuracy)
        return correctedForShares(labels, classes, 1);
    if (goal.metric != Metric::F1)
        return {};
    const MatrixView heldOut = probabilities();
    if (classes == 2)
        return atThreshold(bestThreshold(scoreByThreshold(goal.metric, {labels, heldOut}, goal), goal.metric),
                           goal.positive);
    DecisionRule best;
    double bestScore = -1;
    for (const double power : CorrectionPowers) {
        const DecisionRule rule = correctedForShares(labels, classes, power);
        const std::vector<int> decided = rule.decide(heldOut);
        if (const double score = pooledScore(goal.metric, {{labels, heldOut, decided}}, {}, goal); score > bestScore) {
            best = rule;
            bestScore = score;
        }
    }
    return best;
}

int DecisionRule::decide(std::span<const float> probabilities) const
{
    if (isMostProbable())
        return argMax(probabilities);
    int best = 0;
    for (int label = 1; label < std::ssize(m_factors); ++label) {
        // In the probabilities' own precision, so that one which equals the threshold is a tie.
        if (probabilities[label] * float(m_factors[label]) > probabilities[best] * float(m_factors[best]))
            best = label;
    }
    return best;
}

std::vector<int> DecisionRule::decide(MatrixView probabilities) const
{
    std::vector<int> decided(probabilities.rows());
    for (int row = 0; row < probabilities.rows(); ++row)
        decided[row] = decide(probabilities.row(row));
    return decided;
}

double DecisionRule::threshold(int positive) const
{
    return isMostProbable() ? 0.5 : m_factors[1 - positive] / (m_factors[0] + m_factors[1]);
}

Matrix DecisionRule::preferences(MatrixView probabilities) const
{
    Matrix preferred(probabilities.rows(), probabilities.cols());
    for (int row = 0; row < preferred.rows(); ++row) {
        for (int label = 0; label < preferred.cols(); ++label)
            preferred(row, label) = probabilities(row, label) * (isMostProbable() ? 1 : float(m_factors[label]));
    }
    normaliseRows(preferred);
    return preferred;
}

TrainingScore TrainingScore::of(const Goal& goal, std::span<const int> labels, MatrixView probabilities)
{
    const std::vector<int> counts = countsOf(labels, probabilities.cols());
    const DecisionRule rule = DecisionRule::fit(goal, labels, probabilities.cols(), [&] { return probabilities; });
    const std::vector<int> decided = rule.decide(probabilities);
    const double score = pooledScore(goal.metric, {{labels, probabilities, decided}}, counts, goal);
    return {.rule = rule, .score = score, .merit = meritOf(goal, score, counts)};
}

std::vector<double> meritsOf(std::span<const TrainingScore> scores)
{
    std::vector<double> merits(scores.size());
    std::ranges::transform(scores, merits.begin(), &TrainingScore::merit);
    return merits;
}

} // namespace cawpe
