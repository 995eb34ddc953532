#pragma once

#include "core/learners/learner.h"

namespace cawpe {

/// Cross-validates one learner after another on the same folds, and remembers the best. Ties go to the earlier.
class Contest {
public:
    enum class Rules {
        /// Every fold is fitted, and accuracy decides.
        Exhaustive,
        /// Brier loss counts as well, being less noisy, and an entrant that falls clearly behind is dropped.
        Race,
    };

    struct Result {
        bool leads;
        int fits;
    };

    Contest(Rows rows, int folds, Rules rules, Seed seed, std::stop_token stop);

    /// A learner that estimates itself takes one fit, unless the rows have times.
    Result enter(const Learner& learner);
    /// Rows x classes, once there is an entrant. The winner's own predictions are flattered by having won. So a fold
    /// comes from the first entrant, which nothing chose, unless on the other folds the best makes clearly fewer
    /// errors.
    Matrix heldOut() const;

private:
    /// An entrant's results: each fold's probabilities, and each row's loss and error, fold after fold.
    struct Trial {
        std::vector<Matrix> predictions;
        std::vector<double> losses;
        std::vector<double> errors;
    };
    using TrialPtr = std::shared_ptr<const Trial>;

    struct Fold {
        std::vector<int> test;
        std::vector<int> train;
        /// Where its rows start among a trial's losses.
        std::ptrdiff_t first;
        double leastLossElsewhere = HUGE_VAL;
        TrialPtr bestElsewhere;
    };

    Matrix predictFold(const Learner& learner, int fold) const;
    double lossOf(std::span<const float> probabilities, int label) const;
    /// The two-sided p-value with which `losses` exceed `others`, or 1 if they do not. Each group counts once, and
    /// the fold that is `skipped` not at all.
    double trailingP(std::span<const double> losses, std::span<const double> others, const Fold* skipped) const;
    bool rank(const TrialPtr& trial);

    Rows m_rows;
    Rules m_rules;
    Seed m_seed;
    std::stop_token m_stop;
    std::vector<Fold> m_folds;
    /// The group of each of a trial's losses.
    std::vector<int> m_groups;
    TrialPtr m_first;
    TrialPtr m_leader;
    double m_leastLoss = HUGE_VAL;
};

} // namespace cawpe
