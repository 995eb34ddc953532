#include "ui/study/study_lists.h"

#include "core/combiners/combiners.h"
#include "core/io/read_table.h"
#include "core/learners/presets.h"
#include "core/learners/registry.h"
#include "core/support/text.h"
#include "ui/study/entry_list.h"
#include "ui/study/study_session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/learner_menu.h"
#include "ui/widgets/recipe_form.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QMenu>

namespace cawpe {
namespace {

using Entries = std::vector<EntryList::Entry>;
using Adder = std::function<void(const QString&)>;

void addChoice(QMenu& menu, const QString& caption, const QString& help, const std::function<void()>& choose)
{
    menu.addAction(literalCaption(caption), &menu, choose)->setToolTip(literalTip(help));
}

/// Calls `refresh` now and after every change of the study.
void follow(StudySession& session, QObject* receiver, const std::function<void()>& refresh)
{
    QObject::connect(&session, &StudySession::studyChanged, receiver, refresh);
    refresh();
}

/// A study that is at fault is shown as it is written, so that it can be mended.
QStringList withPresetsSpelledOut(const QStringList& texts)
{
    try {
        QStringList recipes;
        for (const QString& text : texts)
            recipes << spelledOut(text);
        return recipes;
    } catch (const InputError&) {
        return texts;
    }
}

template <typename Spec>
void checkRecipe(const Recipe& recipe)
{
    if constexpr (std::is_same_v<Spec, LearnerSpec>)
        shortestRecipe(recipe);
    else
        Params(recipe, combinerSpec(recipe.id).params);
}

/// The declaration of the learner or combiner that `text` names, or null if there is none or its settings are bad.
template <typename Spec>
const Spec* specOf(const std::vector<Spec>& specs, const QString& text)
{
    try {
        const Recipe recipe = Recipe::parse(text);
        checkRecipe<Spec>(recipe);
        return &*std::ranges::find(specs, recipe.id, &Spec::id);
    } catch (const InputError&) {
        return nullptr;
    }
}

template <typename Spec>
Entries recipeEntries(const std::vector<Spec>& specs, const QStringList& texts)
{
    Entries entries;
    for (const QString& text : texts) {
        const Spec* spec = specOf(specs, text);
        entries.push_back(spec ? EntryList::Entry{(spec->name + "  " + text.section(':', 1)).trimmed(), spec->help,
                                                  !spec->params.empty()}
                               : EntryList::Entry{text});
    }
    return entries;
}

/// Lets `list` edit and remove the recipes that `texts` gives, handing each changed list to `store`.
template <typename Spec>
void editRecipesIn(EntryList* list, const std::vector<Spec>& specs, const std::function<QStringList()>& texts,
                   const std::function<void(const QStringList&)>& store)
{
    QObject::connect(list, &EntryList::removeRequested, list, [texts, store](int index) {
        QStringList changed = texts();
        changed.removeAt(index);
        store(changed);
    });
    QObject::connect(list, &EntryList::editRequested, list, [list, &specs, texts, store](int index) {
        QStringList changed = texts();
        const Spec& spec = *specOf(specs, changed[index]);
        if (const auto recipe =
                editRecipe(list, spec.name, spec.help, Recipe::parse(changed[index]), spec.params, checkRecipe<Spec>)) {
            changed[index] = recipe->toText();
            store(changed);
        }
    });
}

QString unusedName(const Study& study, const QString& wanted)
{
    QString name = wanted;
    for (int number = 2; std::ranges::count(study.ensembles, name, &EnsembleEntry::name) > 0; ++number)
        name = fill("%1 %2", wanted, number);
    return name;
}

void addEnsembleCommands(QMenu& menu, StudySession& session, int index)
{
    menu.addSeparator();
    menu.addAction(tr("Rename this ensemble…"), &menu, [&menu, &session, index] {
        const QString old = session.study().ensembles[index].name;
        const QString name = QInputDialog::getText(menu.parentWidget(), tr("Rename"), tr("Name"), {}, old).trimmed();
        if (!name.isEmpty() && name != old)
            session.edit([&](Study& study) { study.ensembles[index].name = unusedName(study, name); });
    });
    menu.addAction(tr("Remove this ensemble"), &menu, [&session, index] {
        session.edit([index](Study& study) { study.ensembles.erase(study.ensembles.begin() + index); });
    });
}

/// Shows whichever ensemble stands at `index`, and hides while there is none.
QWidget* memberList(StudySession& session, int index)
{
    const auto members = [&session, index] { return withPresetsSpelledOut(session.study().ensembles[index].members); };
    const auto store = [&session, index](const QStringList& texts) {
        session.edit([&](Study& study) {
            EnsembleEntry& ensemble = study.ensembles[index];
            ensemble.members = texts;
            if (const QString name = nameAfterEditing(ensemble); name != ensemble.name)
                ensemble.name = unusedName(study, name);
        });
    };
    const Adder add = [members, store](const QString& text) { store(members() << text); };
    auto* list = new EntryList(tr("Ensemble"), [&session, index, add](QMenu& menu) {
        addLearnerChoices(menu, add);
        for (const QString& folder : session.study().imported)
            addChoice(menu, QFileInfo(folder).fileName(), folder, [add, folder] { add(QFileInfo(folder).fileName()); });
        addEnsembleCommands(menu, session, index);
    });
    editRecipesIn(list, learnerSpecs(), members, store);
    follow(session, list, [&session, index, list, members] {
        if (index >= std::ssize(session.study().ensembles))
            return;
        list->setHeading(fill(tr("Ensemble %1"), session.study().ensembles[index].name));
        list->setEntries(recipeEntries(learnerSpecs(), members()));
    });
    return list;
}

} // namespace

QWidget* datasetList(StudySession& session)
{
    const auto add = [&session](QStringList paths) {
        paths.removeAll(QString());
        session.edit([&](Study& study) {
            for (const QString& path : std::as_const(paths)) {
                if (std::ranges::count(study.datasets, path, &DatasetEntry::path) == 0)
                    study.datasets.push_back({path});
            }
        });
    };
    auto* list = new EntryList(tr("Datasets"), [add](QMenu& menu) {
        QWidget* parent = menu.parentWidget();
        const QString filter = fill(tr("Data (%1)"), dataFilePatterns());
        menu.addAction(tr("A folder…"), &menu, [=] { add({askFolder(parent, tr("Add a folder of datasets"))}); });
        menu.addAction(tr("Files…"), &menu, [=] { add(askFilesToOpen(parent, tr("Add datasets"), filter)); });
        menu.addAction(tr("The bundled data"), &menu, [add] { add({":/datasets"}); });
    });
    QObject::connect(list, &EntryList::removeRequested, list, [&session](int index) {
        session.edit([index](Study& study) { study.datasets.erase(study.datasets.begin() + index); });
    });
    QObject::connect(list, &EntryList::editRequested, list, [&session, list](int index) {
        bool accepted = false;
        const QString target =
            QInputDialog::getText(list, tr("Target"), tr("The column to predict, or blank to find it"), {},
                                  session.study().datasets[index].options.value("target").value(0), &accepted);
        if (accepted)
            session.edit(
                [&](Study& study) { study.datasets[index].options["target"] = valueIf(!target.isEmpty(), target); });
    });
    follow(session, list, [&session, list] {
        Entries entries;
        for (const DatasetEntry& dataset : session.study().datasets)
            entries.push_back(
                {dataset.path == ":/datasets" ? tr("The bundled data") : QFileInfo(dataset.path).fileName(),
                 dataset.path, true});
        list->setEntries(entries);
    });
    return list;
}

QWidget* ensembleLists(StudySession& session)
{
    const auto add = [&session](const QString& name, const QStringList& members) {
        session.edit([&](Study& study) { study.ensembles.push_back({unusedName(study, name), members}); });
    };
    auto* heading = new EntryList(tr("More ensembles"), [add](QMenu& menu) {
        for (const Preset& preset : presets())
            addChoice(menu, preset.name, preset.help, [add, id = preset.id] { add(id.toUpper(), {id}); });
        menu.addAction(tr("An empty one"), &menu, [add] { add(tr("Ensemble"), {}); });
    });
    QVBoxLayout* lists = column({}, 8);
    QWidget* whole = frame(column({lists, heading}, 8));
    follow(session, whole, [&session, lists] {
        const int count = int(session.study().ensembles.size());
        while (lists->count() < count)
            lists->addWidget(memberList(session, lists->count()));
        for (int index = 0; index < lists->count(); ++index)
            lists->itemAt(index)->widget()->setVisible(index < count);
    });
    return whole;
}

QWidget* rivalList(StudySession& session)
{
    const auto members = [&session] { return withPresetsSpelledOut(session.study().members); };
    const auto store = [&session](const QStringList& texts) {
        session.edit([&](Study& study) { study.members = texts; });
    };
    auto* list = new EntryList(tr("Rivals"), [members, store](QMenu& menu) {
        addLearnerChoices(menu, [members, store](const QString& id) { store(members() << id); });
    });
    editRecipesIn(list, learnerSpecs(), members, store);

    auto* imported = new EntryList(tr("From other tools"), [&session](QMenu& menu) {
        menu.addAction(tr("A classifier's folder…"), &menu, [&session, &menu] {
            const QString folder = askFolder(menu.parentWidget(), tr("Choose the folder that holds Predictions"));
            if (!folder.isEmpty())
                session.edit([&](Study& study) { study.imported << folder; });
        });
    });
    QObject::connect(imported, &EntryList::removeRequested, imported, [&session](int index) {
        session.edit([index](Study& study) { study.imported.removeAt(index); });
    });
    follow(session, list, [&session, list, imported, members] {
        list->setEntries(recipeEntries(learnerSpecs(), members()));
        Entries folders;
        for (const QString& folder : session.study().imported)
            folders.push_back({QFileInfo(folder).fileName(), folder});
        imported->setEntries(folders);
    });
    return frame(column({list, imported}, 8));
}

QWidget* combinerList(StudySession& session)
{
    const auto combiners = [&session] { return session.study().combiners; };
    const auto store = [&session](const QStringList& texts) {
        session.edit([&](Study& study) { study.combiners = texts.isEmpty() ? Study().combiners : texts; });
    };
    auto* list = new EntryList(tr("Combiners"), [combiners, store](QMenu& menu) {
        for (const CombinerSpec& spec : combinerSpecs()) {
            if (!combiners().contains(spec.id))
                addChoice(menu, spec.name, spec.help, [combiners, store, id = spec.id] { store(combiners() << id); });
        }
    });
    editRecipesIn(list, combinerSpecs(), combiners, store);
    follow(session, list, [list, combiners] { list->setEntries(recipeEntries(combinerSpecs(), combiners())); });
    return list;
}

} // namespace cawpe
