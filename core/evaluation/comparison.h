#pragma once

#include "core/evaluation/outcome.h"

namespace cawpe {

/// One way of combining, set against another on the same cases.
struct Standing {
    Interval score;
    /// The score less the other's.
    Difference lead;
};

Standing standingOf(Metric metric, const Outcome& outcome, const Outcome& other);

/// CAWPE over each split's strongest 1, 2, ... members, ranked on its training rows, against the strongest alone.
std::vector<Standing> growthCurve(const PredictionSet& set, Metric metric, CombinerChoice cawpe,
                                  const std::stop_token& stop = {});

} // namespace cawpe
