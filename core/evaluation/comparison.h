#pragma once

#include "core/evaluation/prediction_set.h"
#include "core/evaluation/scores.h"

#include <stop_token>

namespace cawpe {

/// One way of combining, set against another on the same cases.
struct Standing {
    /// Only accuracy has bounds.
    Interval score;
    /// The score less the other's.
    Difference lead;
};

Standing standingOf(const Plan& plan, Metric metric, MatrixView cases, MatrixView other);

/// CAWPE over each split's strongest 1, 2, ... members, ranked on its training rows, against the strongest alone.
std::vector<Standing> growthCurve(const PredictionSet& set, Metric metric, double alpha,
                                  const std::stop_token& stop = {});

} // namespace cawpe
