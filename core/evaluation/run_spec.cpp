#include "core/evaluation/run_spec.h"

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
        choices.push_back({shortestRecipe(recipe)});
    return choices;
}

std::vector<MemberChoice> suitedTo(bool isSeries, std::vector<MemberChoice> members)
{
    const bool forSeries = std::ranges::any_of(members, isForSeries, &MemberChoice::recipe);
    return forSeries == isSeries && !members.empty()
               ? std::move(members)
               : choicesOf(presetMembers({isSeries ? "cawpe-ts" : DefaultPreset}));
}

std::vector<Member> Experiment::namedMembers() const
{
    std::vector<Recipe> recipes;
    std::vector<Member> imported;
    for (const MemberChoice& choice : members) {
        if (choice.imported.isEmpty())
            recipes.push_back(choice.recipe);
        else
            imported.push_back({.id = choice.imported, .name = choice.imported, .colour = int(imported.size())});
    }
    return imported.empty() ? nameMembers(recipes) : imported;
}

std::vector<Member> Experiment::tickedMembers() const
{
    const std::vector<Member> all = namedMembers();
    std::vector<Member> ticked;
    for (std::size_t j = 0; j < all.size(); ++j) {
        if (members[j].ticked)
            ticked.push_back(all[j]);
    }
    return ticked;
}

bool RunSpec::isImported() const
{
    return !experiment.members.empty() && !experiment.members.front().imported.isEmpty();
}

bool RunSpec::hasSameData(const RunSpec& other) const
{
    return source.table == other.source.table && test.table == other.test.table && roles == other.roles;
}

bool RunSpec::hasSamePlan(const RunSpec& other) const
{
    return hasSameData(other) && experiment.protocol == other.experiment.protocol &&
           experiment.seed == other.experiment.seed;
}

} // namespace cawpe
