#pragma once

#include "core/combiners/weighting.h"
#include "core/evaluation/prediction_set.h"

#include <stop_token>

namespace cawpe {

/// CAWPE on every case, each with its own split's weights.
Matrix blendCases(const PredictionSet& set, double alpha, VoteKind voteKind = VoteKind::Probabilities);
/// Each member's weight, as a mean over the splits.
std::vector<double> meanWeights(const PredictionSet& set, double alpha);
/// The combiner as it is fitted for one split.
Combination fitCombiner(const Recipe& combiner, const PredictionSet& set, int split, double alpha,
                        const std::stop_token& stop);
/// Cases x classes: the combiner fitted on each split's training part and applied to its test part.
Matrix combineCases(const Recipe& combiner, const PredictionSet& set, double alpha, const std::stop_token& stop = {});
/// The alpha that `cawpe-contie` chooses for each split, from that split's training rows.
std::vector<double> tunedAlphas(const PredictionSet& set, const std::stop_token& stop = {});

} // namespace cawpe
