#pragma once

#include "core/evaluation/outcome.h"
#include "core/statistics/intervals.h"
#include "core/support/progress.h"

namespace cawpe {

class JobPool;

inline constexpr int MostFeaturesToPermute = 2000;

/// The cases on which importance is measured, ascending. They are distinct rows, and all of them unless that would
/// take too much memory.
std::vector<int> importanceCases(const Plan& plan);
/// For each feature, the member's probabilities on those cases with that feature shuffled among its split's held-out
/// rows. Kept for each member, they let any weights be tried with no refit.
std::vector<Matrix> permutedPredictions(const Plan& plan, const Recipe& member, JobPool& pool,
                                        const Progress& progress);
/// For each feature, the score that the ensemble loses when it is shuffled. `permuted` has an entry for each member.
std::vector<Interval> permutationImportance(const Outcome& outcome,
                                            std::span<const std::shared_ptr<const std::vector<Matrix>>> permuted,
                                            const std::stop_token& stop);

} // namespace cawpe
