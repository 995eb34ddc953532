#pragma once

#include "core/evaluation/experiment.h"
#include "core/evaluation/prediction_set.h"

namespace cawpe {

/// All ticked.
std::vector<MemberChoice> choicesOf(const std::vector<Recipe>& recipes);
/// The same members, unless they were chosen for tables and the data is series or the reverse: then the default preset
/// for that kind of data.
std::vector<MemberChoice> suitedTo(bool isSeries, std::vector<MemberChoice> members);
/// Every member, ticked or not, named and coloured by its place, with no predictions yet.
std::vector<Member> membersOf(const Experiment& experiment);

} // namespace cawpe
