#pragma once

#include "core/data/rows.h"
#include "core/support/random.h"

namespace cawpe {

/// The positions of each class, shuffled.
std::vector<std::vector<int>> shuffledByClass(const Rows& rows, Seed seed);
/// Each position's fold, from 0 to min(folds, rows) - 1. Dealing continues across classes, so sizes differ by 1 at
/// most.
std::vector<int> stratifiedFolds(const Rows& rows, int folds, Seed seed);
std::vector<int> positionsInFold(std::span<const int> foldOf, int fold);
std::vector<int> positionsOutsideFold(std::span<const int> foldOf, int fold);
/// About `size` ascending positions in the classes' proportions, with at least one of each class that is present.
std::vector<int> stratifiedSample(const Rows& rows, int size, Seed seed);

} // namespace cawpe
