#pragma once

#include "core/evaluation/prediction_set.h"
#include "core/evaluation/scores.h"

#include <stop_token>

namespace cawpe {

struct AlphaPoint {
    double alpha;
    /// On the training rows' cross-validated predictions, as a mean over splits.
    double train;
    double test;
    /// The test score less that at alpha 0.
    Interval gain;
};

/// CAWPE's score from alpha 0 to infinity.
std::vector<AlphaPoint> alphaCurve(const PredictionSet& set, Metric metric, const std::stop_token& stop = {});

/// Alpha on a scale from 0 to 1, for the slider and for axes. The default of 4 stands at one third.
double alphaToPosition(double alpha);
double positionToAlpha(double position);
/// "4", "0.5", "∞".
QString alphaText(double alpha);

} // namespace cawpe
