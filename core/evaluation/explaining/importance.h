#pragma once

#include "core/evaluation/explaining/feature_groups.h"
#include "core/evaluation/outcome.h"
#include "core/statistics/intervals.h"
#include "core/support/progress.h"

namespace cawpe {

class JobPool;

using PermutedPtr = std::shared_ptr<const std::vector<Matrix>>;

/// The cases on which importance is measured, ascending. They are distinct rows, and all of them unless that would
/// take too much memory.
std::vector<int> importanceCases(const Plan& plan);
/// For each of featureGroups(), the member's probabilities on those cases with that group shuffled among its split's
/// held-out rows. They are kept with its predictions, and let any weights be tried with no refit.
PermutedPtr permutedPredictions(const Plan& plan, const Member& member, JobPool& pool, const Progress& progress);
/// For each of featureGroups(), the score that the ensemble loses when it is shuffled. `permuted` has an entry for each
/// member.
std::vector<Interval> permutationImportance(const Outcome& outcome, std::span<const PermutedPtr> permuted,
                                            const std::stop_token& stop);

} // namespace cawpe
