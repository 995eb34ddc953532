#include "core/support/recipe.h"

#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {

Recipe Recipe::parse(const QString& text)
{
    const QStringList parts = text.split(':');
    Recipe recipe{parts.first().trimmed().section('#', 0, 0)};
    for (const QString& part : parts.sliced(1)) {
        if (!part.contains('='))
            throw InputError(fill(tr("\"%1\" in \"%2\" should be written KEY=VALUE."), part, text));
        const QString key = part.section('=', 0, 0).trimmed();
        if (recipe.settings.contains(key))
            throw InputError(fill(tr("\"%1\" sets %2 twice."), text, key));
        recipe.settings[key] = part.section('=', 1).trimmed();
    }
    return recipe;
}

std::vector<Recipe> Recipe::parseList(const QString& text)
{
    std::vector<Recipe> recipes;
    for (const QString& part : text.split(',', Qt::SkipEmptyParts))
        recipes.push_back(parse(part));
    return recipes;
}

QString Recipe::toText() const
{
    QString text = id;
    for (auto setting = settings.begin(); setting != settings.end(); ++setting)
        text += ':' + setting.key() + '=' + setting.value();
    return text;
}

Recipe Recipe::nested(const QString& key) const
{
    Recipe inner{settings.value(key)};
    for (auto setting = settings.begin(); setting != settings.end(); ++setting) {
        if (setting.key().startsWith(key + '.'))
            inner.settings[setting.key().sliced(key.size() + 1)] = setting.value();
    }
    return inner;
}

QStringList distinctIds(const std::vector<Recipe>& recipes)
{
    QStringList ids;
    QMap<QString, int> uses;
    for (const Recipe& recipe : recipes) {
        const int use = ++uses[recipe.id];
        ids << (use == 1 ? recipe.id : fill("%1#%2", recipe.id, use));
    }
    return ids;
}

} // namespace cawpe
