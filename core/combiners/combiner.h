#pragma once

#include "core/combiners/weighting.h"
#include "core/support/params.h"
#include "core/support/random.h"

#include <functional>
#include <optional>
#include <stop_token>

namespace cawpe {

/// What a combiner is fitted with, besides the members' probabilities.
struct CombinerContext {
    const Params& params;
    /// The user's alpha, which only `cawpe` follows.
    double alpha;
    Seed seed;
    std::stop_token stop;
    const Goal& goal;
};

/// The combiners that are a weighted mean with weights merit^alpha. These are applied live, with no job.
struct PowerWeighting {
    VoteKind voteKind;
    /// None means the user's alpha.
    std::optional<double> alpha;
};

/// A combiner's entry in the list of them.
struct CombinerSpec {
    QString id;
    QString name;
    /// One sentence.
    QString help;
    std::vector<Param> params;
    /// Learns from the members' cross-validated probabilities on training rows, and from nothing else.
    std::function<Combination(const MemberProbabilities& train, const CombinerContext&)> fit;
    std::optional<PowerWeighting> weighting;
};

} // namespace cawpe
