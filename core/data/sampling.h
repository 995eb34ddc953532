#pragma once

#include "core/data/rows.h"
#include "core/support/random.h"

namespace cawpe {

/// Above this, the default is one resample, and a sample is offered.
inline constexpr int MostRowsToCrossValidate = 20000;

/// The positions of each class up to the last that occurs, shuffled.
std::vector<std::vector<int>> shuffledByClass(std::span<const int> labels, Seed seed);
/// Each position's fold, from 0 to min(folds, rows) - 1. Dealing continues across classes, so sizes differ by 1 at
/// most.
std::vector<int> stratifiedFolds(std::span<const int> labels, int folds, Seed seed);
/// About `size` ascending positions in the classes' proportions, with at least one of each class that is present.
std::vector<int> stratifiedSample(const Rows& rows, int size, Seed seed);

} // namespace cawpe
