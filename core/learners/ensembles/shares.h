#pragma once

#include "core/support/matrix.h"
#include "core/support/random.h"

namespace cawpe {

/// The nearest whole number to that share of `count`, and at least 1 of any.
inline int shareOf(int count, double share)
{
    return std::min(count, std::max(1, int(std::lround(share * count))));
}

/// A random share of 0, 1, ..., count - 1, ascending and without repeats.
inline std::vector<int> randomShare(int count, double share, Seed seed)
{
    const int wanted = shareOf(count, share);
    if (wanted == count)
        return indices(count);
    Rng rng(seed);
    std::vector<int> chosen(wanted);
    for (int next = 0, taken = 0; taken < wanted; ++next) {
        chosen[taken] = next;
        taken += rng.below(count - next) < wanted - taken;
    }
    return chosen;
}

} // namespace cawpe
