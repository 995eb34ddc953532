#pragma once

#include "core/evaluation/outcome.h"
#include "core/learners/learner.h"
#include "core/support/job_pool.h"

namespace cawpe {

/// Throws Error if the member's predictions came from another tool.
ModelPtr fitOnAllRows(const Plan& plan, const Member& member, const std::stop_token& stop = {});
/// Every member, in parallel.
std::vector<ModelPtr> fitOnAllRows(JobPool& pool, const PredictionSet& set);
/// Each model's probabilities for every row of `rows`, which has the features and classes of the training data.
std::vector<Matrix> askModels(JobPool& pool, const std::vector<ModelPtr>& models, const Dataset& rows,
                              const std::stop_token& stop = {});

/// The combiner of the ensemble that predicts new rows. It learns from one held-out prediction of each row.
struct FinalCombiner {
    Combination combination;
    /// Each member's weight. None for a combiner that is not a weighted mean.
    std::vector<double> weights;

    static FinalCombiner fit(const PredictionSet& set, const CombinerChoice& combinerChoice,
                             const std::stop_token& stop = {});
    Matrix combine(const Dataset& rows, const std::vector<Matrix>& members) const;
};

} // namespace cawpe
