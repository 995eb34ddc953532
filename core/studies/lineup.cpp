#include "core/studies/lineup.h"

#include "core/combiners/combiners.h"
#include "core/learners/presets.h"
#include "core/learners/registry.h"
#include "core/support/text.h"

#include <QDir>

namespace cawpe {
namespace {

/// The recipe as a folder's name that every file system takes.
QString folderName(const Recipe& recipe)
{
    return QString::fromLatin1(recipe.toText().replace(':', '_').toUtf8().toPercentEncoding("="));
}

int indexOf(const Lineup& lineup, const QString& id)
{
    return int(std::ranges::find(lineup.members, id, &StudyMember::id) - lineup.members.begin());
}

int addLearner(Lineup& lineup, const Recipe& given, const QString& results)
{
    const Recipe recipe = shortestRecipe(given);
    const QString id = folderName(recipe);
    const int index = indexOf(lineup, id);
    if (index == lineup.memberCount())
        lineup.members.push_back({id, learnerSpec(recipe.id).name, recipe, results + '/' + id});
    else if (lineup.members[index].isImported())
        throw InputError(fill(tr("\"%1\" is both a learner and an imported classifier. Rename its folder."), id));
    return index;
}

std::vector<int> addMembers(Lineup& lineup, const QStringList& texts, const QString& results)
{
    std::vector<int> added;
    for (const QString& text : texts) {
        if (const int index = indexOf(lineup, text); index < lineup.memberCount()) {
            added.push_back(index);
            continue;
        }
        for (const QString& recipe : spelledOut(text))
            added.push_back(addLearner(lineup, Recipe::parse(recipe), results));
    }
    return added;
}

/// A learner whose name is taken goes by its recipe.
void distinguishNames(Lineup& lineup)
{
    QStringList names;
    for (const StudyEnsemble& ensemble : lineup.ensembles) {
        if (names.contains(ensemble.name))
            throw InputError(fill(tr("Two ensembles are called \"%1\"."), ensemble.name));
        names << ensemble.name;
    }
    for (const StudyMember& member : lineup.members)
        names << member.name;
    for (StudyMember& member : lineup.members) {
        if (names.count(member.name) > 1)
            member.name = member.isImported() ? fill(tr("%1 (imported)"), member.id) : member.recipe.toText();
    }
}

std::vector<Recipe> combinersOf(const QStringList& texts)
{
    std::vector<Recipe> recipes;
    for (const Recipe& given : Recipe::parseList(texts.join(','))) {
        const Recipe recipe = Params(given, combinerSpec(given.id).params).shortest();
        if (std::ranges::count(recipes, recipe) == 0)
            recipes.push_back(recipe);
    }
    return recipes.empty() ? std::vector<Recipe>{{"cawpe"}} : recipes;
}

} // namespace

QStringList spelledOut(const QString& text)
{
    if (std::ranges::count(presets(), text.section(':', 0, 0), &Preset::id) == 0)
        return {text};
    QStringList recipes;
    for (const Recipe& member : presetMembers(Recipe::parse(text)))
        recipes << member.toText();
    return recipes;
}

Lineup Lineup::keeping(const std::vector<int>& kept) const
{
    const auto renumbered = [&kept](const std::vector<int>& old) {
        std::vector<int> places;
        for (const int member : old) {
            if (const auto found = std::ranges::find(kept, member); found != kept.end())
                places.push_back(int(found - kept.begin()));
        }
        return places;
    };
    Lineup smaller{.rivals = renumbered(rivals), .combiners = combiners};
    for (const int member : kept)
        smaller.members.push_back(members[member]);
    for (const StudyEnsemble& ensemble : ensembles) {
        if (const std::vector<int> places = renumbered(ensemble.members); places.size() == ensemble.members.size())
            smaller.ensembles.push_back({ensemble.name, places});
    }
    return smaller;
}

Lineup lineupOf(const Study& study)
{
    Lineup lineup{.combiners = combinersOf(study.combiners)};
    for (const QString& folder : study.imported) {
        const QString name = QDir(folder).dirName();
        if (indexOf(lineup, name) < lineup.memberCount())
            throw InputError(fill(tr("Two imported classifiers are called \"%1\"."), name));
        lineup.members.push_back({name, name, {}, folder});
    }
    for (const EnsembleEntry& entry : study.ensembles) {
        lineup.ensembles.push_back({entry.name, addMembers(lineup, entry.members, study.results)});
        if (lineup.ensembles.back().members.size() < 2)
            throw InputError(fill(tr("The ensemble \"%1\" needs at least two members."), entry.name));
    }
    lineup.rivals = addMembers(lineup, study.members, study.results);
    if (lineup.members.empty())
        throw InputError(tr("The study has no members. Add a learner or an ensemble."));
    if (lineup.ensembles.empty() && lineup.memberCount() > 1)
        lineup.ensembles.push_back({tr("Ensemble"), indices(lineup.memberCount())});
    distinguishNames(lineup);
    return lineup;
}

} // namespace cawpe
