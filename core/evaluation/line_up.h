#pragma once

#include "core/evaluation/experiment.h"
#include "core/evaluation/prediction_set.h"

namespace cawpe {

/// All ticked.
std::vector<MemberChoice> choicesOf(const std::vector<Recipe>& recipes);
/// Every member, ticked or not, named and coloured by its place, with no predictions yet.
std::vector<Member> membersOf(const Experiment& experiment);

} // namespace cawpe
