#include "core/learners/registry.h"

#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/numeric/numeric_learners.h"
#include "core/learners/own_learner.h"
#include "core/learners/series/series_learners.h"
#include "core/learners/trees/tree_learners.h"
#include "core/learners/tuning/tuned_learners.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

std::vector<LearnerSpec>& registered()
{
    static std::vector<LearnerSpec> specs = [] {
        std::vector<LearnerSpec> all;
        for (const auto& family :
             {numericLearners(), treeLearners(), ensembleLearners(), tunedLearners(), seriesLearners()})
            all.insert(all.end(), family.begin(), family.end());
        return all;
    }();
    return specs;
}

} // namespace

const std::vector<LearnerSpec>& learnerSpecs()
{
    return registered();
}

void addLearner(LearnerSpec spec)
{
    if (std::ranges::count(registered(), spec.id, &LearnerSpec::id) > 0)
        throw InputError(fill(tr("There already is a learner \"%1\"."), spec.id));
    registered().push_back(std::move(spec));
}

const LearnerSpec& learnerSpec(const QString& id)
{
    const auto found = std::ranges::find(learnerSpecs(), id, &LearnerSpec::id);
    if (found == learnerSpecs().end())
        throw InputError(fill(tr("There is no learner \"%1\". `cawpe list` names them all."), id));
    return *found;
}

LearnerPtr createLearner(const Recipe& recipe)
{
    const LearnerSpec& spec = learnerSpec(recipe.id);
    return spec.create(Params(recipe, spec.params));
}

Recipe shortestRecipe(const Recipe& recipe)
{
    const LearnerSpec& spec = learnerSpec(recipe.id);
    const Params params(recipe, spec.params);
    spec.create(params); // Checks the learners nested in it.
    return params.shortest();
}

} // namespace cawpe
