#include "core/study/study_classifiers.h"

#include "core/combiners/combiners.h"
#include "core/learners/presets.h"
#include "core/learners/registry.h"
#include "core/support/random.h"
#include "core/support/text.h"

#include <QDir>

namespace cawpe {
namespace {

/// The recipe as a folder's name that every file system takes.
QString folderName(const Recipe& recipe)
{
    return QString::fromLatin1(recipe.toText().replace(':', '_').toUtf8().toPercentEncoding("="));
}

int indexOf(const StudyClassifiers& classifiers, const QString& id)
{
    return int(std::ranges::find(classifiers.members, id, &StudyMember::id) - classifiers.members.begin());
}

int addLearner(StudyClassifiers& classifiers, const Recipe& given, const QString& results)
{
    const Recipe recipe = shortestRecipe(given);
    const QString id = folderName(recipe);
    const int index = indexOf(classifiers, id);
    if (index == classifiers.memberCount())
        classifiers.members.push_back({id, learnerSpec(recipe.id).name, recipe, results + '/' + id});
    else if (classifiers.members[index].isImported())
        throw InputError(fill(tr("\"%1\" is both a learner and an imported classifier. Rename its folder."), id));
    return index;
}

std::vector<int> addMembers(StudyClassifiers& classifiers, const QStringList& texts, const QString& results)
{
    std::vector<int> added;
    for (const QString& text : texts) {
        if (const int index = indexOf(classifiers, text); index < classifiers.memberCount()) {
            added.push_back(index);
            continue;
        }
        for (const QString& recipe : spelledOut(text))
            added.push_back(addLearner(classifiers, Recipe::parse(recipe), results));
    }
    return added;
}

/// A learner whose name is taken goes by its recipe.
void distinguishNames(StudyClassifiers& classifiers)
{
    QStringList names;
    for (const StudyEnsemble& ensemble : classifiers.ensembles) {
        if (names.contains(ensemble.name))
            throw InputError(fill(tr("Two ensembles are called \"%1\"."), ensemble.name));
        names << ensemble.name;
    }
    for (const StudyMember& member : classifiers.members)
        names << member.name;
    for (StudyMember& member : classifiers.members) {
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
    if (recipes.empty())
        recipes.push_back({"cawpe"});
    return recipes;
}

/// Those that often meet in a study stand together, so that their colours are far apart.
QStringList usualRecipes()
{
    QStringList recipes;
    for (const Preset& preset : presets()) {
        for (const Recipe& member : presetMembers({preset.id}))
            recipes << shortestRecipe(member).toText();
    }
    for (const LearnerSpec& spec : learnerSpecs())
        recipes << spec.id;
    recipes.removeDuplicates();
    return recipes;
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

int StudyMember::colour() const
{
    constexpr int OtherColours = 256;
    static const QStringList usual = usualRecipes();
    if (const qsizetype place = usual.indexOf(recipe.toText()); place >= 0)
        return int(place);
    return int(usual.size()) + Rng(Seed().named(id.toStdString())).below(OtherColours);
}

QString nameAfterEditing(const EnsembleEntry& ensemble)
{
    const QString id = ensemble.name.toLower();
    const bool misleads = std::ranges::count(presets(), id, &Preset::id) > 0 && ensemble.members != QStringList{id} &&
                          !std::ranges::is_permutation(ensemble.members, spelledOut(id));
    return misleads ? fill(tr("%1 (edited)"), ensemble.name) : ensemble.name;
}

StudyClassifiers classifiersOf(const Study& study)
{
    StudyClassifiers classifiers{.combiners = combinersOf(study.combiners)};
    for (const QString& folder : study.imported) {
        const QString name = QDir(folder).dirName();
        if (indexOf(classifiers, name) < classifiers.memberCount())
            throw InputError(fill(tr("Two imported classifiers are called \"%1\"."), name));
        classifiers.members.push_back({name, name, {}, folder});
    }
    for (const EnsembleEntry& entry : study.ensembles) {
        classifiers.ensembles.push_back({entry.name, addMembers(classifiers, entry.members, study.results)});
        if (classifiers.ensembles.back().members.size() < 2)
            throw InputError(fill(tr("The ensemble \"%1\" needs at least two members."), entry.name));
    }
    classifiers.rivals = addMembers(classifiers, study.members, study.results);
    if (classifiers.members.empty())
        throw InputError(tr("The study has no members. Add a learner or an ensemble."));
    if (classifiers.ensembles.empty() && classifiers.memberCount() > 1)
        classifiers.ensembles.push_back({tr("Ensemble"), indices(classifiers.memberCount())});
    distinguishNames(classifiers);
    return classifiers;
}

} // namespace cawpe
