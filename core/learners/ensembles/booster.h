#pragma once

#include "core/learners/learner.h"
#include "core/learners/trees/regression_tree.h"

namespace cawpe {

enum class BoostMethod {
    /// Splits by least squares on the gradient (Friedman 2001).
    Gradient,
    /// Splits with each row weighted by its curvature.
    Newton,
    /// As Newton, with a bounded response and a start from equal probabilities.
    Logit,
};

/// The settings of gradient boosting.
struct BoostOptions {
    BoostMethod method;
    int rounds;
    double rate;
    RegressionOptions tree;
    double rowShare = 1;
    double featureShare = 1;

    /// Of that many rounds.
    Cost cost(const Shape& shape) const;
};

/// Gradient boosting of the log loss, a round at a time. It learns from some of the data's rows, and scores them all.
class Booster {
public:
    /// The data, the grower, which is of that data, and the options outlive it. `learned` is not empty.
    Booster(const RankedRows& data, RegressionGrower& grower, const BoostOptions& options, std::vector<int> learned,
            const std::vector<int>& classCounts);

    void addRound(Seed seed, const std::stop_token& stop);
    /// The summed log loss of some rows, after the rounds so far.
    double loss(std::span<const int> rows) const;
    /// The mean of the boosters' log-scores after their first rounds. They have the same data and class counts.
    static ModelPtr modelOf(std::span<const Booster> boosters, int rounds);

private:
    void updateProbabilities(const std::stop_token& stop);
    void setGradients(int k);
    RegressionTree step(int k, std::vector<int> rows, const std::vector<int>& features, Seed seed);
    /// Of two classes, only the second needs trees.
    int firstGrown() const { return m_present.size() == 2 ? 1 : 0; }

    const RankedRows& m_data;
    RegressionGrower& m_grower;
    const BoostOptions& m_options;
    std::vector<int> m_learned;
    std::vector<float> m_start;
    std::vector<int> m_present;
    std::vector<RegressionTree> m_trees;
    /// Both are present classes x rows.
    Matrix m_scores;
    Matrix m_probabilities;
    std::vector<float> m_wrong;
    std::vector<double> m_pulls;
    std::vector<double> m_curvatures;
    std::vector<double> m_ones;
};

/// All of `options.rounds` on all of the rows.
ModelPtr fitBoosted(const Rows& train, const BoostOptions& options, Seed seed, const std::stop_token& stop);

} // namespace cawpe
