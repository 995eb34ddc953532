#pragma once

#include "core/learners/learner.h"
#include "core/learners/tuning/grid.h"

namespace cawpe {

inline constexpr int FoldsOfFullSearch = 10;
inline constexpr int FoldsUnderBudget = 5;

struct SearchResult {
    Recipe winner;
    /// Rows x classes: an estimate of how the winner does on new rows.
    Matrix heldOut;
};

/// Every point of the grid, by cross-validated accuracy. Ties are broken at random.
SearchResult searchFully(const Grid& grid, const Rows& rows, Seed seed, const std::stop_token& stop);
/// Random steps from the best point so far, which shrink as the budget is spent.
/// The budget is work by relativeWork(), in units of one whole trial of the grid's start.
SearchResult searchWithin(double budget, const Grid& grid, const Rows& rows, Seed seed, const std::stop_token& stop);
/// The cost of estimating one learner's accuracy.
double trialSeconds(const Learner& learner, const Shape& shape, int folds);
double fullSearchSeconds(const Grid& grid, const Shape& shape);

} // namespace cawpe
