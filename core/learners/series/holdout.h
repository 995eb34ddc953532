#pragma once

#include "core/learners/series/series_set.h"
#include "core/support/random.h"

namespace cawpe {

/// The rows that one tree of a forest learns from, and those that it is tested on.
struct Holdout {
    std::vector<int> kept;
    std::vector<int> left;
};

inline constexpr int HoldoutFolds = 10;

/// Every ten trees make a ten-fold cross-validation, so a forest estimates its own accuracy at no cost.
Holdout holdoutOf(const std::vector<int>& labels, int tree, Seed seed);

std::vector<int> pickLabels(const std::vector<int>& labels, std::span<const int> rows);

} // namespace cawpe
