#include "app/cli/commands.h"

#include "app/cli/data_options.h"
#include "app/cli/evaluation_output.h"
#include "app/cli/interrupt.h"
#include "app/cli/study_commands.h"
#include "core/evaluation/evaluate.h"
#include "core/evaluation/prediction_lists.h"
#include "core/explore/figures/split_charts.h"
#include "core/learners/presets.h"
#include "core/project/project_file.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>
#include <QElapsedTimer>

namespace cawpe {
namespace {

/// None if the choice is left to the data.
std::vector<Recipe> membersFrom(const Arguments& arguments, TableSize size = {})
{
    arguments.rejectTogether("preset", "members");
    if (!arguments.has("members"))
        return arguments.has("preset") ? presetMembers(Recipe::parse(arguments.text("preset")), size)
                                       : std::vector<Recipe>();
    std::vector<Recipe> recipes = Recipe::parseList(arguments.text("members"));
    if (recipes.empty())
        throw InputError(tr("--members names no learner."));
    return recipes;
}

/// Finds out before the fits, which may take hours, that their results could not be written.
void checkOutputs(const Arguments& arguments)
{
    for (const QString option : {"save", "predictions"}) {
        if (arguments.has(option))
            checkWritable(arguments.text(option));
    }
    const auto pathOf = [&](const char* option) { return QFileInfo(arguments.text(option)).absoluteFilePath(); };
    if (arguments.has("save") && pathOf("save") == pathOf("predictions"))
        throw InputError(tr("--predictions would replace the project. Choose another name."));
}

/// Checks every option before it reads a file.
RunSpec readSpec(const Arguments& arguments)
{
    for (const char* option : {"folds", "repeats", "holdout", "leave-one-out"})
        arguments.rejectTogether(option, "test");
    RunSpec spec = specFrom(arguments);
    Experiment& experiment = spec.experiment;
    experiment.alpha = arguments.alpha();
    experiment.combiner = combinersFrom(arguments).front();
    choicesOf(membersFrom(arguments));
    spec.source = readSource(arguments.positionals(1).first(), arguments);
    if (arguments.has("test"))
        spec.test = readSource(arguments.text("test"), arguments, spec.source.table.get());
    checkOutputs(arguments);
    const bool needsSize = arguments.text("preset").startsWith(AutoPreset);
    experiment.members =
        choicesOf(membersFrom(arguments, TableSize::of(needsSize ? planRun(spec).prepared.dataset : nullptr)));
    if (experiment.members.empty())
        experiment.members = suitedTo(spec.roles.series || spec.source.table->seriesChannels > 0, {});
    return spec;
}

void saveOutputs(const Arguments& arguments, const Project& project, const Outcome& outcome, JobPool& pool)
{
    if (arguments.has("save")) {
        std::stop_source stop;
        const auto status = [&] {
            if (wasInterrupted()) // The project is then saved without the models that are not ready.
                stop.request_stop();
            return tr("Fitting the members on all rows");
        };
        std::ranges::for_each(whileShowing(status, [&] { return storeModels(outcome.set, pool, stop.get_token()); }),
                              warn);
        saveProject(arguments.text("save"), project);
    }
    if (arguments.has("predictions"))
        saveList(arguments.text("predictions"),
                 heldOutList(outcome, project.spec.source.table.get(), project.spec.test.table.get()));
}

void saveFinishedMembers(const QString& path, const Project& project)
{
    const auto finished = qint64(project.results.predictions.size());
    if (finished == 0)
        return;
    saveProject(path, project);
    warn(fill(tr("Stopped. %1 holds the %2. Opening it fits the others."), path,
              counted(finished, tr("%1 member that had finished"), tr("%1 members that had finished"))));
}

void evaluateFile(const Arguments& arguments)
{
    QElapsedTimer timer;
    timer.start();
    JobPool pool(arguments.threads());
    const RunSpec spec = readSpec(arguments);
    RunObserver observer = terminalObserver();
    observer.onPrepared = [&](const Prepared& prepared) {
        checkGoal(spec.experiment.goal, *prepared.dataset);
        std::ranges::for_each(noticeLines(prepared), warn);
        if (arguments.has("save"))
            deferInterrupt();
    };
    // With the quick members first, Ctrl-C finds some that have finished.
    const RunOrder order = arguments.has("save") ? RunOrder::QuickestFirst : RunOrder::SlowestFirst;
    const Evaluation evaluation = evaluate(spec, {}, pool, observer, order);
    const Project project{spec, evaluation.results};
    if (wasInterrupted()) {
        saveFinishedMembers(arguments.text("save"), project);
        endAsInterrupted();
    }

    EvaluationOutput output{.set = evaluation.set,
                            .alpha = spec.experiment.alpha,
                            .threshold = spec.experiment.goal.threshold,
                            .combiners = combinersFrom(arguments),
                            .failures = evaluation.failures};
    output.combine(pool);
    showProgress({});
    const auto printScores = [&] {
        const std::vector<int>& repeated = evaluation.prepared.repeatedTestRows;
        if (!arguments.has("json"))
            return print(
                output.toText() +
                (repeated.empty() ? QString() : '\n' + scoreWithoutSentence(output.outcomes.front(), repeated) + '\n'));
        QJsonObject json = output.toJson();
        json["split"] = evaluation.prepared.split.toText();
        if (!repeated.empty())
            json["repeated_test_rows"] = QJsonObject{
                {"count", qint64(repeated.size())}, {"score_without", scoreWithout(output.outcomes.front(), repeated)}};
        json["data"] = dataJson(evaluation.prepared);
        json["seconds"] = double(timer.nsecsElapsed()) * 1e-9;
        print(json);
    };
    // Saving comes first, since a closed pipe ends the program. If it fails, the scores at least are not lost.
    try {
        saveOutputs(arguments, project, output.outcomes.front(), pool);
    } catch (const std::exception&) {
        printScores();
        throw;
    }
    printScores();
    if (wasInterrupted())
        endAsInterrupted();
}

} // namespace

Command evaluateCommand()
{
    const QList<QCommandLineOption> options{
        {"preset", tr("A set of members. The default is cawpe-s, or cawpe-ts for series."), "ID"},
        {"members", tr("Learners and their settings, such as knn:k=3,c45."), "LIST"},
        {"alpha", tr("The power of the members' scores, from 0 to inf. The default is 4."), "A"},
        {"combiners", tr("Combiners to score, or all. The default is cawpe. The first is the one that is saved."),
         "LIST"},
        {"test", tr("Test on the rows of this file."), "FILE"},
        threadsOption(),
        {"save", tr("Save the data, settings, predictions and models as a project."), "F.cawpe"},
        {"predictions", tr("Save each row's held-out probabilities."), "F.csv|F.xlsx"},
        {"json", tr("Print one JSON object.")}};
    return {"evaluate", "FILE", tr("Fit an ensemble and score it on held-out rows."),
            options + commandOptions(RunOption::AllGroups), evaluateFile};
}

} // namespace cawpe
