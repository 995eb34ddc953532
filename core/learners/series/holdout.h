#pragma once

#include "core/learners/series/series_set.h"
#include "core/support/random.h"

namespace cawpe {

/// Each row's stratified fold, from 0 to min(folds, rows) - 1.
std::vector<int> foldsOf(const std::vector<int>& labels, int folds, Seed seed);

/// The rows that one tree of a forest learns from, and those that it is tested on.
struct Holdout {
    std::vector<int> kept;
    std::vector<int> left;
};

inline constexpr int HoldoutFolds = 10;

/// Every ten trees make a ten-fold cross-validation, so a forest estimates its own accuracy at no cost.
Holdout holdoutOf(const std::vector<int>& labels, int tree, Seed seed);

std::vector<int> pickLabels(const std::vector<int>& labels, std::span<const int> rows);
/// Adds row i of `votes` to row rows[i] of `sums`.
void addToPickedRows(Matrix& sums, std::span<const int> rows, MatrixView votes);

} // namespace cawpe
