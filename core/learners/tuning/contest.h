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

    /// A learner that estimates itself takes one fit.
    Result enter(const Learner& learner);
    /// Rows x classes. Each fold comes from the entrant that did best on the other folds,
    /// since the winner's own predictions are flattered by having won.
    const Matrix& heldOut() const { return m_heldOut; }

private:
    struct Fold {
        std::vector<int> inside;
        std::vector<int> outside;
        double leastLossOutside = HUGE_VAL;
    };

    Matrix predictFold(const Learner& learner, int fold) const;
    double lossOf(std::span<const float> probabilities, int label) const;
    bool isHopeless(const std::vector<double>& losses) const;
    bool rank(const std::vector<Matrix>& predictions, std::vector<double> losses);

    Rows m_rows;
    Rules m_rules;
    Seed m_seed;
    std::stop_token m_stop;
    std::vector<Fold> m_folds;
    /// One for each row, fold after fold.
    std::vector<double> m_leaderLosses;
    double m_leastLoss = HUGE_VAL;
    Matrix m_heldOut;
};

} // namespace cawpe
