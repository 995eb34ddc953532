#include "core/learners/presets.h"

#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

auto fixedMembers(const char* list)
{
    return [list](const Params&) { return Recipe::parseList(list); };
}

} // namespace

const std::vector<Preset>& presets()
{
    static const std::vector<Preset> all{
        {"cawpe-s",
         tr("Simple"),
         tr("The paper's five simple classifiers."),
         {},
         fixedMembers("logistic,c45,svm-linear,knn,mlp1")},
    };
    return all;
}

std::vector<Recipe> presetMembers(const Recipe& preset)
{
    const auto found = std::ranges::find(presets(), preset.id, &Preset::id);
    if (found == presets().end())
        throw InputError(fill(tr("There is no preset \"%1\". `cawpe list` names them all."), preset.id));
    return found->members(Params(preset, found->params));
}

} // namespace cawpe
