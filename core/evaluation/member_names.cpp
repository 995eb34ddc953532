#include "core/evaluation/member_names.h"

#include "core/learners/registry.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// "depth=2", or the label of a switch that is on. The key may be that of a learner inside the recipe.
QString settingText(const Recipe& recipe, const QString& key, const QString& value)
{
    const std::vector<Param>& params = learnerSpec(recipe.id).params;
    if (key.contains('.'))
        return settingText(Params(recipe, params).learner(key.section('.', 0, 0)), key.section('.', 1), value);
    const auto param = std::ranges::find(params, key, &Param::key);
    return value == "on" && param != params.end() ? param->label.toLower() : fill("%1=%2", key, value);
}

/// Enough of the recipe's own settings to tell it from the others of its learner. Switches that are on come first, as
/// they say most.
QStringList distinguishingSettings(const Recipe& recipe, std::vector<Recipe> others)
{
    std::erase_if(others, [&](const Recipe& other) { return other.id != recipe.id; });
    QStringList keys = recipe.settings.keys();
    std::ranges::stable_sort(keys, {}, [&](const QString& key) { return recipe.settings[key] != "on"; });
    QStringList settings;
    for (const QString& key : keys) {
        const QString value = recipe.settings[key];
        if (std::erase_if(others, [&](const Recipe& other) { return other.settings.value(key) != value; }) > 0)
            settings << settingText(recipe, key, value);
    }
    return settings;
}

} // namespace

QStringList memberNames(const std::vector<Recipe>& recipes)
{
    std::vector<Recipe> shortest(recipes.size());
    std::ranges::transform(recipes, shortest.begin(), shortestRecipe);
    QStringList names;
    QMap<QString, int> uses;
    for (const Recipe& recipe : shortest) {
        QString name = learnerSpec(recipe.id).name;
        if (const QStringList settings = distinguishingSettings(recipe, shortest); !settings.isEmpty())
            name = fill("%1 (%2)", name, settings.join(", "));
        const int number = ++uses[name];
        names << (number > 1 ? fill("%1 %2", name, number) : name);
    }
    return names;
}

} // namespace cawpe
