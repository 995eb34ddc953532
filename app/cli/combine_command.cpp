#include "app/cli/commands.h"

#include "app/cli/data_options.h"
#include "app/cli/evaluation_output.h"
#include "core/study/imported.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"

#include <QElapsedTimer>

namespace cawpe {
namespace {

void combine(const Arguments& arguments)
{
    QElapsedTimer timer;
    timer.start();
    GoalChoice goal = specFrom(arguments).experiment.goal;
    if (!arguments.has("goal") && goal.costs.isEmpty())
        goal.metric = Metric::Accuracy; // As in a study, so that datasets are comparable.
    EvaluationOutput output{
        .alpha = arguments.alpha(), .threshold = goal.threshold, .combiners = combinersFrom(arguments)};
    const QString folder = arguments.positionals(1).first();
    const QString dataset = arguments.required("dataset");
    const QStringList members = arguments.has("members") ? namesFrom(arguments, "members") : classifiersIn(folder);
    const Imported imported = importPredictions(folder, dataset, members);
    for (const QString& warning : imported.warnings)
        warn(warning);
    checkGoal(goal, imported.set.plan->data());
    output.set = imported.set;
    output.set.goal = goalFor(goal, imported.set.plan->data());
    JobPool pool;
    output.combine(pool);
    if (!arguments.has("json"))
        return print(output.toText());
    QJsonObject json = output.toJson();
    json["seconds"] = double(timer.nsecsElapsed()) * 1e-9;
    print(json);
}

} // namespace

Command combineCommand()
{
    return {"combine", "FOLDER", tr("Combine the prediction files that tsml, tsml-eval or a script wrote."),
            QList<QCommandLineOption>{
                {"dataset", tr("The name of its folder under each member's Predictions."), "NAME"},
                {"members", tr("The classifiers' folders, such as STC,TDE. The default is all."), "LIST"},
                {"alpha", tr("The power of the members' scores, from 0 to inf. The default is 4."), "A"},
                {"combiners", tr("Combiners to score, or all. The default is cawpe."), "LIST"},
                {"json", tr("Print one JSON object.")}} +
                commandOptions(RunOption::Goals),
            combine};
}

} // namespace cawpe
