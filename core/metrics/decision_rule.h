#pragma once

#include "core/metrics/metrics.h"

#include <functional>

namespace cawpe {

/// The one place where probabilities become an answer: the class whose probability times its factor is greatest.
/// Ties go to the first. The probabilities themselves are never changed.
class DecisionRule {
public:
    /// The most probable class.
    DecisionRule() = default;
    /// Of two classes, `positive` wherever its probability is above `threshold`.
    static DecisionRule atThreshold(double threshold, int positive);
    /// The rule that serves the goal, from training rows alone. Only F1 asks for their held-out `probabilities`.
    static DecisionRule fit(const Goal& goal, std::span<const int> labels, int classes,
                            const std::function<MatrixView()>& probabilities);

    int decide(std::span<const float> probabilities) const;
    std::vector<int> decide(MatrixView probabilities) const;
    bool isMostProbable() const { return m_factors.empty(); }
    /// Of two classes, the probability above which `positive` is the answer.
    double threshold(int positive) const;
    /// Probabilities times factors, scaled to sum 1: how firmly the rule prefers each class, for shading.
    Matrix preferences(MatrixView probabilities) const;
    bool operator==(const DecisionRule&) const = default;

private:
    explicit DecisionRule(std::vector<double> factors) : m_factors(std::move(factors)) {}
    static DecisionRule correctedForShares(std::span<const int> labels, int classes, double power);

    std::vector<double> m_factors;
};

/// How a classifier does on training rows' held-out probabilities, under the rule that those rows choose for it.
struct TrainingScore {
    DecisionRule rule;
    /// In the goal's metric.
    double score;
    /// The score on a scale from 0 to 1 on which more is better. CAWPE raises this to the power alpha.
    double merit;

    static TrainingScore of(const Goal& goal, std::span<const int> labels, MatrixView probabilities);
};

std::vector<double> meritsOf(std::span<const TrainingScore> scores);

} // namespace cawpe
