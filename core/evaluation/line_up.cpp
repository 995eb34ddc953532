#include "core/evaluation/line_up.h"

namespace cawpe {

std::vector<MemberChoice> choicesOf(const std::vector<Recipe>& recipes)
{
    std::vector<MemberChoice> choices;
    for (const Recipe& recipe : recipes)
        choices.push_back({recipe});
    return choices;
}

std::vector<Member> membersOf(const Experiment& experiment)
{
    std::vector<Recipe> recipes;
    for (const MemberChoice& choice : experiment.members)
        recipes.push_back(choice.recipe);
    return nameMembers(recipes);
}

} // namespace cawpe
