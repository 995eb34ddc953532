#pragma once

#include "core/combiners/combiner.h"

namespace cawpe {

/// How the members are joined.
struct CombinerChoice {
    Recipe combiner{"cawpe"};
    double alpha = DefaultAlpha;
    /// If any, a weight for each member, summing to 1, in place of the combiner. Scores are then no honest estimate.
    std::vector<double> handWeights;
    /// For two classes, a threshold that the user set in place of the goal's own rule.
    std::optional<double> threshold;
    /// Above 0, only this many of the strongest members get a weight.
    int strongest = 0;

    /// None for a combiner that learns.
    std::optional<PowerWeighting> weighting() const;
    bool followsAlpha() const;
    /// For a combiner that learns, which has none of its own, these are CAWPE's.
    std::vector<double> weightsFor(std::vector<double> merits) const;
    QString name() const;
    /// With the default alpha if alpha has no effect, so that equal results have equal choices.
    CombinerChoice simplified() const;
    bool operator==(const CombinerChoice&) const = default;
};

/// Weights that sum to 1, with one of them moved and the others keeping their proportions.
std::vector<double> withWeight(std::vector<double> weights, int member, double weight);

/// All that a combiner may learn from: the members' held-out probabilities of training rows, and their scores there.
struct CombinerTraining {
    MemberProbabilities predicted;
    Goal goal;
    std::vector<TrainingScore> scores;
    Seed seed;
};

/// The one way from members' probabilities to the ensemble's probabilities and answers.
struct FittedCombiner {
    Combination combine;
    DecisionRule rule;
    /// Each member's weight. None for a combiner that is not a weighted mean.
    std::vector<double> weights;
    /// How each member answers on its own.
    std::vector<DecisionRule> memberRules;

    /// Quick unless the combiner learns.
    static FittedCombiner fit(const CombinerChoice& choice, const CombinerTraining& training,
                              const std::stop_token& stop = {});
};

} // namespace cawpe
