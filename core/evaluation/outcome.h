#pragma once

#include "core/combiners/fitted_combiner.h"
#include "core/evaluation/prediction_set.h"
#include "core/evaluation/scores.h"

namespace cawpe {

/// An ensemble's held-out predictions: a combiner fitted on each split's training rows and applied to its test rows.
struct Outcome {
    PredictionSet set;
    CombinerChoice choice;
    /// One for each split.
    std::vector<FittedCombiner> combiners;
    /// Cases x classes.
    Matrix cases;
    std::vector<int> decided;

    /// `set` has at least one member. Quick unless the combiner learns.
    static Outcome of(PredictionSet set, CombinerChoice choice, const std::stop_token& stop = {});

    const Plan& plan() const { return *set.plan; }
    const Dataset& data() const { return set.plan->data(); }
    CaseAnswers answers() const { return {cases, decided}; }
    /// A metric on the training rows' held-out predictions, as a mean over the splits.
    double trainScore(Metric metric) const;
    /// As a mean over the splits. None if the combiner is no weighted mean.
    std::vector<double> meanWeights() const;
    /// For two classes, the threshold in use, as a mean over the splits.
    double meanThreshold() const;
};

using OutcomePtr = std::shared_ptr<const Outcome>;

} // namespace cawpe
