#pragma once

#include "core/learners/fold_bag.h"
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

/// Gradient boosting of the log loss, a round a step.
class Booster final : public FoldTrainer {
public:
    /// The data, the grower, which is of that data, and the options outlive it.
    Booster(const RankedRows& data, RegressionGrower& grower, const BoostOptions& options, Partition rows,
            const std::vector<int>& classCounts);

    Matrix advance(Seed seed, const std::stop_token& stop) override;
    void keep() override { m_keptTrees = m_trees.size(); }
    /// The mean of what the boosters kept, as log-scores. They have the same data, class counts and rounds.
    static ModelPtr modelOf(std::span<const Booster* const> boosters);

private:
    void updateResiduals();
    RegressionTree step(int k, std::vector<int> rows, const std::vector<int>& features, Seed seed);
    /// Of two classes, only the second needs trees.
    int firstGrown() const { return m_present.size() == 2 ? 1 : 0; }

    const RankedRows& m_data;
    RegressionGrower& m_grower;
    const BoostOptions& m_options;
    Partition m_rows;
    std::vector<float> m_start;
    std::vector<int> m_present;
    std::vector<RegressionTree> m_trees;
    std::size_t m_keptTrees = 0;
    /// Each row's class, among those present.
    std::vector<int> m_places;
    /// Both are present classes x rows. A residual is a probability, less 1 for the row's own class.
    Matrix m_scores;
    Matrix m_residuals;
    std::vector<float> m_pulls;
    std::vector<float> m_curvatures;
    std::vector<float> m_ones;
};

/// All of `options.rounds` on all of the rows.
ModelPtr fitBoosted(const Rows& train, const BoostOptions& options, Seed seed, const std::stop_token& stop);

} // namespace cawpe
