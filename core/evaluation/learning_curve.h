#pragma once

#include "core/evaluation/prediction_set.h"
#include "core/support/progress.h"

namespace cawpe {

class JobPool;

/// The shares of the training rows at which a learning curve is measured, short of all of them.
inline constexpr std::array LearningShares{0.1, 0.2, 0.4, 0.7};

/// The same test rows, with a share of each split's training rows: stratified, or whole groups, or the latest.
PlanPtr shrunkPlan(const Plan& plan, double share);
/// The member's predictions under each of `plans`.
std::vector<PredictionsPtr> runUnderEach(const std::vector<PlanPtr>& plans, const Recipe& member, JobPool& pool,
                                         const Progress& progress);

} // namespace cawpe
