#pragma once

#include "core/evaluation/outcome.h"

namespace cawpe {

/// CAWPE's score at one alpha.
struct AlphaPoint {
    double alpha;
    /// On the training rows' cross-validated predictions, as a mean over splits.
    double train;
    double test;
    /// The test score less that at alpha 0.
    Interval gain;
};

/// CAWPE's score from alpha 0 to infinity.
std::vector<AlphaPoint> alphaCurve(const PredictionSet& set, Metric metric, std::optional<double> threshold = {},
                                   const std::stop_token& stop = {});

} // namespace cawpe
