#include "core/evaluation/line_up.h"

#include "core/learners/presets.h"
#include "core/learners/registry.h"
#include "core/learners/series/series_learner.h"

namespace cawpe {
namespace {

bool isForSeries(const Recipe& recipe)
{
    const std::vector<Param>& declared = learnerSpec(recipe.id).params;
    const auto wrapsOne = [&](const Param& param) {
        return param.kind == Param::Kind::Learner && isForSeries(Params(recipe, declared).learner(param.key));
    };
    return dynamic_cast<const SeriesLearner*>(createLearner(recipe).get()) || std::ranges::any_of(declared, wrapsOne);
}

} // namespace

std::vector<MemberChoice> choicesOf(const std::vector<Recipe>& recipes)
{
    std::vector<MemberChoice> choices;
    for (const Recipe& recipe : recipes)
        choices.push_back({recipe});
    return choices;
}

std::vector<MemberChoice> suitedTo(bool isSeries, std::vector<MemberChoice> members)
{
    const bool forSeries = std::ranges::any_of(members, isForSeries, &MemberChoice::recipe);
    return forSeries == isSeries ? std::move(members)
                                 : choicesOf(presetMembers({isSeries ? "cawpe-ts" : DefaultPreset}));
}

std::vector<Member> membersOf(const Experiment& experiment)
{
    std::vector<Recipe> recipes;
    for (const MemberChoice& choice : experiment.members)
        recipes.push_back(choice.recipe);
    return nameMembers(recipes);
}

} // namespace cawpe
