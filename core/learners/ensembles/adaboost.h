#pragma once

#include "core/learners/ensembles/staged_model.h"

namespace cawpe {

struct AdaBoostOptions {
    int rounds;
    /// SAMME asks a member only to beat guessing. M1 asks for an error under one half, whatever the classes.
    bool isSamme = true;
    /// Above 0, this is MultiBoost: the rounds form so many groups, and each later group starts from random weights.
    int subcommittees = 0;
};

struct BoostRound {
    ModelPtr member;
    /// The weight of the rows that it got wrong.
    double error;
    /// Its weight in the vote, beta. Infinite for a member that is never wrong, which decides alone.
    double say;
};

/// Sees each round that is kept, and the case weights, summing to 1, that its member was fitted with.
using RoundObserver = std::function<void(const BoostRound& round, std::span<const double> weights)>;

/// Its probabilities are the shares of the weighted vote.
std::shared_ptr<const StagedModel> adaBoost(const Learner& base, const Rows& train, const AdaBoostOptions& options,
                                            Seed seed, const std::stop_token& stop, const RoundObserver& observe = {});

} // namespace cawpe
