#pragma once

#include "core/evaluation/outcome.h"

namespace cawpe {

/// CAWPE's probabilities for every case, each with its own split's weights.
Matrix blendCases(const PredictionSet& set, double alpha);
/// Each member's weight, as a mean over the splits. For a combiner that learns, these are CAWPE's.
std::vector<double> meanWeights(const PredictionSet& set, const CombinerChoice& choice);
/// The alpha that `cawpe-contie` chooses for each split, from that split's training rows.
std::vector<double> tunedAlphas(const PredictionSet& set, const std::stop_token& stop = {});

} // namespace cawpe
