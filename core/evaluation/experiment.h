#pragma once

#include "core/combiners/alpha.h"
#include "core/evaluation/plan.h"
#include "core/support/recipe.h"

#include <optional>

namespace cawpe {

struct MemberChoice {
    Recipe recipe;
    /// An unticked member stays in the list, and keeps its predictions, but has no vote.
    bool ticked = true;

    bool operator==(const MemberChoice&) const = default;
};

/// What to run on a dataset and how to combine it.
struct Experiment {
    std::vector<MemberChoice> members;
    /// None means defaultProtocol().
    std::optional<Protocol> protocol;
    std::uint64_t seed = 0;
    double alpha = DefaultAlpha;
    Recipe combiner{"cawpe"};
    /// The user moved alpha or changed members while looking at test scores, which flatters those scores.
    bool tunedOnTest = false;

    bool operator==(const Experiment&) const = default;
};

} // namespace cawpe
