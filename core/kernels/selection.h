#pragma once

#include "core/kernels/kernels.h"

namespace cawpe::kernels {

// Finding the smallest few of many values. The values are non-negative, and padded with infinity.

inline constexpr int MostToBound = 128;

/// A limit that `wanted` of the values, and seldom many more, do not exceed. At least that many are finite, and
/// `wanted` is at most MostToBound.
CAWPE_KERNEL float boundOfSmallest(const float* values, int count, int wanted);
/// Lists the positions of the values up to `limit`, and returns how many. `positions` has room for Padding more.
CAWPE_KERNEL int positionsAtMost(const float* values, int count, float limit, int* positions);
/// The squared distance from `query` to each listed row of `points`. Equal points give exactly 0. Both are `width`
/// long, which is a multiple of half of Padding.
CAWPE_KERNEL void distancesToListed(const float* query, const float* points, int width, const int* listed, int count,
                                    float* distances);
/// For each value, how many are smaller. It takes count^2 steps, but no branches. `ranks` is padded.
CAWPE_KERNEL void countSmaller(const float* values, int count, int* ranks);

} // namespace cawpe::kernels
