#include "app/cli/commands.h"

#include "app/cli/data_options.h"
#include "app/cli/evaluation_output.h"
#include "core/combiners/combiners.h"
#include "core/evaluation/member_run.h"
#include "core/evaluation/prediction_csv.h"
#include "core/evaluation/run_size.h"
#include "core/learners/presets.h"
#include "core/project/project_file.h"
#include "core/support/text.h"

#include <QDir>
#include <QElapsedTimer>

#include <climits>

namespace cawpe {
namespace {

std::vector<Recipe> membersFrom(const Arguments& arguments)
{
    arguments.rejectTogether("preset", "members");
    if (!arguments.has("members"))
        return presetMembers(Recipe::parse(arguments.has("preset") ? arguments.text("preset") : DefaultPreset));
    std::vector<Recipe> recipes = Recipe::parseList(arguments.text("members"));
    if (recipes.empty())
        throw InputError(tr("--members names no learner."));
    return recipes;
}

Experiment experimentFrom(const Arguments& arguments)
{
    arguments.rejectTogether("folds", "resamples");
    arguments.rejectTogether("folds", "test");
    Experiment experiment{.seed = std::uint64_t(arguments.integer("seed", 0, 0, INT_MAX)),
                          .alpha = arguments.alpha(),
                          .combiner = combinersFrom(arguments).front()};
    for (const Member& member : nameMembers(membersFrom(arguments)))
        experiment.members.push_back({member.recipe});
    if (arguments.has("folds"))
        experiment.protocol = {Protocol::Kind::CrossValidation, arguments.integer("folds", 0, 2, MostFolds)};
    if (arguments.has("resamples"))
        experiment.protocol = {Protocol::Kind::Resamples, arguments.integer("resamples", 0, 1, MostResamples)};
    return experiment;
}

void waitFor(const std::vector<Member>& members, const std::vector<MemberRunPtr>& runs)
{
    for (std::size_t j = 0; j < runs.size(); ++j) {
        while (!runs[j]->wait(0.2))
            showProgress(
                fill(tr("Fitting %1, %2 of %3"), members[j].name, runs[j]->status().fitsDone, runs[j]->fitCount()));
    }
    showProgress({});
}

void fitMembers(JobPool& pool, std::vector<Member> members, EvaluationOutput& output)
{
    std::vector<MemberRunPtr> runs;
    for (const Member& member : members) {
        if (const auto size = oversize(*output.set.plan, member, pool.threads()))
            warn(fill(tr("%1 For a stratified sample that takes minutes, add --sample %2."), size->text,
                      size->sampleRows));
        runs.push_back(std::make_shared<MemberRun>(output.set.plan, member.recipe));
    }
    startRuns(pool, runs, RunOrder::SlowestFirst);
    waitFor(members, runs);
    for (std::size_t j = 0; j < runs.size(); ++j) {
        const MemberRun::Status status = runs[j]->status();
        members[j].predictions = status.predictions;
        if (status.predictions) {
            output.set.members.push_back(members[j]);
        } else {
            output.failures[members[j].id] = status.error;
            warn(fill(tr("%1 failed and is left out: %2"), members[j].id, status.error));
        }
    }
    if (output.set.members.empty())
        throw Error(tr("Every member failed."));
}

/// Finds out before the fits, which may take hours, that their results would be lost or would replace the data.
void checkOutputs(const Arguments& arguments)
{
    for (const QString option : {"save", "predictions"}) {
        if (!arguments.has(option))
            continue;
        const QFileInfo file(arguments.text(option));
        if (file.fileName().isEmpty() || file.isDir() || !file.dir().exists())
            throw InputError(
                fill(tr("--%1 needs a file in a folder that exists, not \"%2\"."), option, file.filePath()));
        if (!QFileInfo(file.path()).isWritable() || (file.exists() && !file.isWritable()))
            throw InputError(fill(tr("--%1 cannot write %2, which is read-only or in a read-only folder."), option,
                                  file.filePath()));
        for (const QString& other : {arguments.positionals(1).first(), arguments.text("test"),
                                     option == "save" ? arguments.text("predictions") : QString()}) {
            const QFileInfo used(other);
            if (file.absoluteFilePath() == used.absoluteFilePath() || (file.exists() && file == used))
                throw InputError(fill(tr("--%1 would replace %2. Choose another name."), option, other));
        }
    }
}

void saveOutputs(const Arguments& arguments, Project project, const EvaluationOutput& output)
{
    project.plan = output.set.plan;
    for (const Member& member : output.set.members)
        project.predictions[member.recipe.toText()] = member.predictions;
    if (arguments.has("save"))
        saveProject(arguments.text("save"), project);
    if (arguments.has("predictions"))
        saveHeldOutPredictions(arguments.text("predictions"), *project.plan, output.combined.front());
}

void evaluate(const Arguments& arguments)
{
    QElapsedTimer timer;
    timer.start();
    Project project{.roles = rolesFrom(arguments), .experiment = experimentFrom(arguments)};
    checkOutputs(arguments);
    JobPool pool(arguments.threads());
    project.source = readSource(arguments.positionals(1).first(), arguments);
    if (arguments.has("test"))
        project.test = readSource(arguments.text("test"), arguments, project.source.table.get());
    const Prepared prepared = prepare(*project.source.table, project.roles, project.test.table.get());
    if (!prepared.dataset)
        throw InputError(prepared.refusal);
    for (const QString& line : noticeLines(prepared))
        warn(line);

    const Experiment& experiment = project.experiment;
    const Protocol protocol = experiment.protocol.value_or(defaultProtocol(*prepared.dataset));
    EvaluationOutput output{
        {Plan::make(prepared.dataset, protocol, experiment.seed)}, experiment.alpha, combinersFrom(arguments)};
    fitMembers(pool, nameMembers(membersFrom(arguments)), output);
    output.combine(pool);
    const auto printScores = [&] {
        if (!arguments.has("json"))
            return print(output.toText());
        QJsonObject json = output.toJson();
        json["data"] = dataJson(prepared);
        json["seconds"] = double(timer.nsecsElapsed()) * 1e-9;
        print(json);
    };
    // Saving comes first, since a closed pipe ends the program. If it fails, the scores at least are not lost.
    try {
        saveOutputs(arguments, project, output);
    } catch (const std::exception&) {
        printScores();
        throw;
    }
    printScores();
}

} // namespace

Command evaluateCommand()
{
    const QList<QCommandLineOption> options{
        {"preset", tr("A line-up of members. The default is cawpe-s."), "ID"},
        {"members", tr("Learners and their settings, such as knn:k=3,c45."), "LIST"},
        {"alpha", tr("The power of the accuracies, from 0 to inf. The default is 4."), "A"},
        {"combiners", tr("Combiners to score, or all. The default is cawpe. The first is the one that is saved."),
         "LIST"},
        {"folds", tr("Cross-validate with this many folds. The default is 10."), "K"},
        {"resamples", tr("Test on this many stratified 50/50 splits."), "R"},
        {"test", tr("Test on the rows of this file."), "FILE"},
        {"seed", tr("Chooses the splits and every other random draw. The default is 0."), "N"},
        threadsOption(),
        {"save", tr("Save the data, settings and predictions as a project."), "F.cawpe"},
        {"predictions", tr("Save each row's held-out probabilities."), "F.csv"},
        {"json", tr("Print one JSON object.")}};
    return {"evaluate", "FILE", tr("Fit an ensemble and score it on held-out rows."), options + dataOptions(),
            evaluate};
}

} // namespace cawpe
