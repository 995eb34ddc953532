#pragma once

#include "core/combiners/alpha.h"
#include "core/combiners/member_probabilities.h"
#include "core/metrics/decision_rule.h"

namespace cawpe {

/// What a member adds to the sum.
enum class VoteKind { Probabilities, Votes };

/// Merit to the power alpha, scaled to sum 1. Infinite alpha picks the first of the best. Throws if alpha < 0.
std::vector<double> cawpeWeights(std::span<const double> merits, double alpha);
/// The weighted mean of the members' matrices. The weights sum to 1. Each member votes by its rule, if it has one.
Matrix blend(std::span<const MatrixView> members, std::span<const double> weights,
             VoteKind voteKind = VoteKind::Probabilities, std::span<const DecisionRule> rules = {});

/// The Combination that has plain weights.
struct WeightedMean {
    std::vector<double> weights;
    VoteKind voteKind = VoteKind::Probabilities;
    std::vector<DecisionRule> rules;

    Matrix operator()(const MemberProbabilities& predicted) const
    {
        return blend(predicted.members, weights, voteKind, rules);
    }
};

/// Each member's, on the given rows.
std::vector<TrainingScore> trainingScoresOf(const MemberProbabilities& predicted, const Goal& goal);
/// Positions by falling merit. Ties keep their order.
std::vector<int> strongestFirst(const std::vector<double>& merits);

} // namespace cawpe
