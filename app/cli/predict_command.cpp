#include "app/cli/data_commands.h"

#include "app/cli/data_options.h"
#include "app/cli/evaluation_output.h"
#include "core/evaluation/fitted_ensemble.h"
#include "core/evaluation/new_rows.h"
#include "core/evaluation/prediction_csv.h"
#include "core/project/project_file.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cawpe {
namespace {

QJsonObject answersJson(const QStringList& classes, const EnsembleAnswers& answers, const QMap<QString, double>& scores)
{
    const Matrix& probabilities = answers.probabilities;
    QJsonArray predicted;
    QJsonArray rows;
    for (int row = 0; row < probabilities.rows(); ++row) {
        predicted << classes[answers.decided[row]];
        QJsonArray cells;
        std::ranges::copy(probabilities.row(row), std::back_inserter(cells));
        rows << cells;
    }
    QJsonObject scoresJson;
    for (auto score = scores.begin(); score != scores.end(); ++score)
        scoresJson[score.key()] = *score;
    return {{"classes", QJsonArray::fromStringList(classes)},
            {"predicted", predicted},
            {"probabilities", rows},
            {"scores", scores.isEmpty() ? QJsonValue() : scoresJson}};
}

void predict(const Arguments& arguments)
{
    const QStringList files = arguments.positionals(2);
    arguments.rejectTogether("with-rows", "json");
    JobPool pool(arguments.threads());
    const Project project = openProject(files[0]);
    const PredictionSet set = evaluate(project.spec, project.results, pool, terminalObserver()).set;
    const TablePtr table = readSource(files[1], arguments, project.spec.source.table.get()).table;
    const NewRows rows = NewRows::from(withRepairedTarget(*table, set.plan->data().target, project.spec.roles.repairs),
                                       set.plan->data(), *project.spec.source.table);
    for (const Notice& notice : rows.notices)
        warn(notice.text);

    showProgress(tr("Fitting the members on all rows"));
    const EnsembleAnswers answers =
        FittedEnsemble::fit(set, project.spec.experiment.combinerChoice(), pool).predict(rows.data, pool);
    showProgress({});
    const QMap<QString, double> scores = scoresOn(rows, answers, set.goal);
    if (arguments.has("json"))
        return print(answersJson(rows.data.classes, answers, scores));
    writePredictionsCsv(rows.data.classes, answers, arguments.has("with-rows") ? table.get() : nullptr,
                        [](const QString& text) { print(text); });
    if (!scores.isEmpty())
        warn(fill(tr("On the %1 with a value for %2: %3."), counted(rows.labelledCount(), tr("%1 row"), tr("%1 rows")),
                  rows.data.target, scoresText(scores)));
}

} // namespace

Command predictCommand()
{
    const QList<QCommandLineOption> options{{"with-rows", tr("Add each row's line and cells after its probabilities.")},
                                            threadsOption(),
                                            {"json", tr("Print one JSON object.")}};
    return {"predict", "PROJECT FILE", tr("Apply a saved ensemble to new rows, and print CSV."),
            options + commandOptions(RunOption::Reading), predict};
}

} // namespace cawpe
