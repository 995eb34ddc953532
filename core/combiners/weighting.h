#pragma once

#include "core/combiners/alpha.h"
#include "core/combiners/member_probabilities.h"

namespace cawpe {

/// What a member adds to the sum.
enum class VoteKind { Probabilities, Votes };

/// Accuracy to the power alpha, scaled to sum 1. Infinite alpha picks the first of the best. Throws if alpha < 0.
std::vector<double> cawpeWeights(std::span<const double> accuracies, double alpha);
/// The weighted mean of the members' matrices. The weights sum to 1.
Matrix blend(std::span<const MatrixView> members, std::span<const double> weights,
             VoteKind voteKind = VoteKind::Probabilities);
Combination weightedCombination(std::vector<double> weights, VoteKind voteKind = VoteKind::Probabilities);
/// Each member's accuracy on the given rows.
std::vector<double> accuraciesOf(const MemberProbabilities& predicted);
/// Positions by falling accuracy. Ties keep their order.
std::vector<int> strongestFirst(const std::vector<double>& accuracies);

} // namespace cawpe
