#include "app/cli/data_commands.h"

#include "app/cli/data_options.h"
#include "core/evaluation/fitted_ensemble.h"
#include "core/evaluation/new_rows.h"
#include "core/evaluation/prediction_csv.h"
#include "core/project/project_file.h"
#include "core/project/project_results.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cawpe {
namespace {

QJsonObject answersJson(const QStringList& classes, const Matrix& probabilities, const QMap<QString, double>& scores)
{
    QJsonArray predicted;
    QJsonArray rows;
    for (int row = 0; row < probabilities.rows(); ++row) {
        predicted << classes[argMax(probabilities.row(row))];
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
    const PredictionSet set = predictionsOf(project);
    const TablePtr table = readSource(files[1], arguments, project.source.table.get()).table;
    const NewRows rows = NewRows::from(*table, set.plan->data(), *project.source.table);
    for (const Notice& notice : rows.notices)
        warn(notice.text);

    showProgress(tr("Fitting the members on all rows"));
    const FinalCombiner combiner = FinalCombiner::fit(set, {project.experiment.combiner, project.experiment.alpha});
    const Matrix probabilities = combiner.combine(rows.data, askModels(pool, fitOnAllRows(pool, set), rows.data));
    showProgress({});
    const QMap<QString, double> scores = scoresOn(rows, probabilities);
    if (arguments.has("json"))
        return print(answersJson(rows.data.classes, probabilities, scores));
    writePredictionsCsv(rows.data.classes, probabilities, arguments.has("with-rows") ? table.get() : nullptr,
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
            options + readingOptions(), predict};
}

} // namespace cawpe
