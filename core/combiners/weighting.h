#pragma once

#include "core/evaluation/prediction_set.h"

#include <limits>

namespace cawpe {

inline constexpr double InfiniteAlpha = std::numeric_limits<double>::infinity();

/// What a member adds to the sum.
enum class Voice { Probabilities, Votes };

/// Accuracy to the power alpha, scaled to sum 1. Infinite alpha picks the first of the best. Throws if alpha < 0.
std::vector<double> cawpeWeights(std::span<const double> accuracies, double alpha);
/// The weighted mean of the members' matrices. The weights sum to 1.
Matrix blend(std::span<const MatrixView> members, std::span<const double> weights, Voice voice = Voice::Probabilities);
/// CAWPE on every case, each with its own split's weights.
Matrix blendCases(const PredictionSet& set, double alpha, Voice voice = Voice::Probabilities);
/// Each member's weight, as a mean over the splits.
std::vector<double> meanWeights(const PredictionSet& set, double alpha);
/// Each member's accuracy on the ballots' rows.
std::vector<double> accuraciesOf(const Ballots& ballots);

} // namespace cawpe
