#pragma once

#include "core/data/splitter.h"
#include "core/learners/series/series_set.h"

namespace cawpe {

inline constexpr int HoldoutFolds = 10;

/// Every ten trees make a ten-fold cross-validation, so a forest estimates its own accuracy at no cost.
/// These are the rows that one tree learns from, and those that it is tested on. Groups stay whole.
Partition holdoutOf(const SeriesSet& train, int tree, Seed seed);

std::vector<int> pickLabels(const std::vector<int>& labels, std::span<const int> rows);

} // namespace cawpe
