#pragma once

#include "core/kernels/products.h"

namespace cawpe::kernels {

/// A distance between two series of one length that may stretch time.
struct Elastic {
    enum Kind { Dtw, WeightedDtw, Lcss, Erp, Msm, Twe };

    Kind kind = Dtw;
    /// Points are matched only if they are at most this many steps apart.
    int band = 0;
    /// LCSS's tolerance, ERP's gap value, MSM's cost of a split or merge, or TWE's cost of a deletion.
    float value = 0;
    /// TWE's cost for each step between matched points.
    float stiffness = 0;
    /// Weighted DTW's weight for points 0, 1, ..., length - 1 steps apart.
    const float* weights = nullptr;
    /// A series' channels lie one after another. Both kinds of DTW warp them together, and the other measures add up
    /// the channels' own distances.
    int channels = 1;
};

struct SeriesPair {
    const float* first;
    const float* second;
    /// A distance above this is not wanted exactly.
    float cutoff;
};

/// So many pairs fill the widest vector.
inline constexpr int PairsAtOnce = 16;

/// Up to PairsAtOnce distances, one in each vector lane. A distance above its pair's cutoff comes back as some number
/// above the cutoff. LCSS counts the unmatched points. `length` is that of one channel.
CAWPE_KERNEL void elasticDistances(const Elastic& measure, const SeriesPair* pairs, int count, int length,
                                   float* distances);
/// For each series, the summed squares of its excursions outside [low, high].
CAWPE_KERNEL void excursions(const float* low, const float* high, Block series, float* sums);

} // namespace cawpe::kernels
