#pragma once

#include "core/combiners/combiner.h"
#include "core/evaluation/prediction_set.h"

namespace cawpe {

/// How the members are joined.
struct CombinerChoice {
    Recipe combiner{"cawpe"};
    double alpha = DefaultAlpha;
    /// If any, a weight for each member, summing to 1, in place of the combiner. Scores are then no honest estimate.
    std::vector<double> handWeights;

    /// None for a combiner that learns.
    std::optional<PowerWeighting> weighting() const;
    bool followsAlpha() const;
    /// For a combiner that learns, which has none of its own, these are CAWPE's.
    std::vector<double> weightsFor(std::span<const double> accuracies) const;
    QString name() const;
    /// Differs whenever the result would.
    QString key() const;
};

/// Weights that sum to 1, with one of them moved and the others keeping their proportions.
std::vector<double> withWeight(std::vector<double> weights, int member, double weight);

/// An ensemble's held-out predictions, and what most views derive from them.
struct Outcome {
    PredictionSet set;
    CombinerChoice combinerChoice;
    /// Splits x members.
    std::vector<std::vector<double>> weights;
    /// One for each split.
    std::vector<Combination> combinations;
    Matrix cases;
    std::vector<int> decided;
    /// What pick-best decides: each split's best member on its training rows.
    std::vector<int> bestDecided;

    /// `set` has at least one member. Quick unless the combiner learns.
    static Outcome of(PredictionSet set, CombinerChoice combinerChoice, const std::stop_token& stop = {});

    const Plan& plan() const { return *set.plan; }
    const Dataset& data() const { return set.plan->data(); }
    std::vector<double> meanWeights() const;
    /// The member that pick-best chooses in most splits.
    int usualBest() const;
    /// Combines the members' answers on rows that belong to no split, such as a map's grid.
    Matrix combineNew(const MemberProbabilities& predicted) const;
};

using OutcomePtr = std::shared_ptr<const Outcome>;

} // namespace cawpe
