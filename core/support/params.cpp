#include "core/support/params.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <cmath>

namespace cawpe {
namespace {

QString checked(const Param& param, const QString& owner, const QString& value)
{
    bool isNumber = false;
    const double number = value.toDouble(&isNumber);
    const bool fits = isNumber && number >= param.min && number <= param.max;
    if (param.choices.contains(value))
        return value;
    if (fits &&
        (param.kind == Param::Kind::Real || (param.kind == Param::Kind::Integer && number == std::trunc(number))))
        return exactNumber(number);
    throw InputError(fill(tr("%1: %2 must be %3, not \"%4\"."), owner, param.key, param.allowed(), value));
}

void rejectUnknownKeys(const Recipe& recipe, const std::vector<Param>& declared)
{
    QStringList known;
    QStringList nesting;
    for (const Param& param : declared) {
        known << param.key;
        if (param.kind == Param::Kind::Learner)
            nesting << param.key;
    }
    for (const QString& key : recipe.settings.keys()) {
        if (known.contains(key) || nesting.contains(key.section('.', 0, 0)))
            continue;
        throw InputError(known.isEmpty()
                             ? fill(tr("%1 has no settings, so \"%2\" cannot be set."), recipe.id, key)
                             : fill(tr("%1 has no setting \"%2\". It has %3."), recipe.id, key, listed(known, 20)));
    }
}

} // namespace

Param Param::integer(QString key, QString label, int initial, int min, int max, QString help)
{
    return {Kind::Integer,        std::move(key), std::move(label), std::move(help),
            exactNumber(initial), double(min),    double(max)};
}

Param Param::real(QString key, QString label, double initial, double min, double max, QString help)
{
    return {Kind::Real, std::move(key), std::move(label), std::move(help), exactNumber(initial), min, max};
}

Param Param::toggle(QString key, QString label, bool initial, QString help)
{
    return {Kind::Switch, std::move(key), std::move(label), std::move(help), initial ? "on" : "off", 0, 0,
            {"on", "off"}};
}

Param Param::choice(QString key, QString label, QStringList choices, QString help)
{
    const QString initial = choices.first();
    return {Kind::Choice, std::move(key), std::move(label), std::move(help), initial, 0, 0, std::move(choices)};
}

Param Param::learner(QString key, QString label, QString initial, QString help)
{
    return {Kind::Learner, std::move(key), std::move(label), std::move(help), std::move(initial)};
}

QString Param::allowed() const
{
    if (kind == Kind::Integer)
        return fill(tr("a whole number from %1 to %2"), exactNumber(min), exactNumber(max));
    if (kind == Kind::Real)
        return fill(tr("a number from %1 to %2"), exactNumber(min), exactNumber(max));
    return kind == Kind::Learner ? tr("a learner's id") : choices.join(tr(" or "));
}

Params::Params(const Recipe& recipe, const std::vector<Param>& declared) : m_complete{recipe.id}, m_shortest{recipe.id}
{
    rejectUnknownKeys(recipe, declared);
    for (const Param& param : declared) {
        if (param.kind == Param::Kind::Learner) {
            takeLearner(param, recipe);
            continue;
        }
        const QString value = checked(param, recipe.id, recipe.settings.value(param.key, param.initial));
        m_complete.settings[param.key] = value;
        if (value != param.initial)
            m_shortest.settings[param.key] = value;
    }
}

void Params::takeLearner(const Param& param, const Recipe& recipe)
{
    const Recipe initial = Recipe::parse(param.initial);
    const Recipe given = recipe.nested(param.key);
    // Naming a learner starts from its own defaults. Otherwise the settings adjust the declared one.
    Recipe inner = given.id.isEmpty() ? initial : Recipe{given.id};
    inner.settings.insert(given.settings);
    QMap<QString, QString> flat{{param.key, inner.id}};
    for (auto setting = inner.settings.cbegin(); setting != inner.settings.cend(); ++setting)
        flat[param.key + '.' + setting.key()] = setting.value();
    m_complete.settings.insert(flat);
    if (inner != initial)
        m_shortest.settings.insert(flat);
}

QString Params::text(const QString& key) const
{
    if (!m_complete.settings.contains(key))
        throw Error(fill(tr("%1 does not declare the setting %2."), m_complete.id, key));
    return m_complete.settings[key];
}

} // namespace cawpe
