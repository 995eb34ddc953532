#pragma once

#include "core/evaluation/outcome.h"
#include "core/learners/learner.h"
#include "core/support/job_pool.h"
#include "core/support/progress.h"

namespace cawpe {

/// Each member fitted on all rows, in parallel. Throws Error if a member's predictions came from another tool.
std::vector<ModelPtr> fitOnAllRows(JobPool& pool, const PredictionSet& set, const Progress& progress = {});
/// Each model's probabilities for every row of `rows`, which has the features and classes of the training data.
std::vector<Matrix> askModels(JobPool& pool, const std::vector<ModelPtr>& models, const Dataset& rows,
                              const std::stop_token& stop = {});

/// The combiner of the ensemble that predicts new rows. It learns from one held-out prediction of each row.
struct FinalCombiner {
    Combination combination;
    /// Each member's weight. None for a combiner that is not a weighted mean.
    std::vector<double> weights;

    static FinalCombiner fit(const PredictionSet& set, const Blending& blending, const std::stop_token& stop = {});
    Matrix combine(const Dataset& rows, const std::vector<Matrix>& members) const;
};

} // namespace cawpe
