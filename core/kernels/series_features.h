#pragma once

#include "core/kernels/products.h"

namespace cawpe::kernels {

// Each function takes one series a row, with contiguous points, and writes features x series.

/// One of MiniRocket's kernels at one dilation. Its output is the sum of three taps less a third of all nine.
struct RocketKernel {
    int taps[3];
    /// If not, outputs that would read past an end of the series are left out.
    bool padded;
};

inline constexpr int RocketTaps = 9;

/// For each kernel in turn and each of its `biasCount` biases, the share of its outputs that lie above the bias.
/// With `addsExtremes`, each kernel's least and greatest output follow its shares.
CAWPE_KERNEL void sharesAbove(Block series, int dilation, const RocketKernel* kernels, int kernelCount,
                              const float* biases, int biasCount, bool addsExtremes, Target shares);
/// Feature i is each series' i-th smallest value.
CAWPE_KERNEL void sortedValues(Block series, Target sorted);
/// Pearson's correlation of a series with itself at lags 1 to `lags`, then its partial autocorrelations.
/// All are 0 for a flat series.
CAWPE_KERNEL void autocorrelations(Block series, int lags, Target correlations);
/// For each of `count` consecutive z-normalised shapelets, its least mean squared difference from any z-normalised
/// window of the series.
CAWPE_KERNEL void shapeletDistances(Block series, const float* shapelets, int count, int width, Target distances);

/// A window whose variance is below this is flat, and z-normalises to zeros.
inline constexpr double FlatVariance = 1e-8;

} // namespace cawpe::kernels
