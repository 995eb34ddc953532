#include "app/cli/data_commands.h"

#include "app/cli/data_options.h"
#include "app/cli/evaluation_output.h"
#include "core/evaluation/new_rows.h"
#include "core/evaluation/prediction_lists.h"
#include "core/explore/explanation.h"
#include "core/project/project_file.h"
#include "core/support/files.h"
#include "core/support/job_pool.h"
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

/// Cross-validates only the members that had not finished when the project was saved.
PredictionSet membersOf(const Project& project, JobPool& pool)
{
    RunSpec spec = project.spec;
    if (project.results.plan) // It holds the dataset, and preparing the table again would take longer than predicting.
        spec.source.table = nullptr;
    return evaluate(spec, project.results, pool, terminalObserver()).set;
}

void predict(const Arguments& arguments)
{
    const QStringList files = arguments.positionals(2);
    arguments.rejectTogether("with-rows", "json");
    arguments.rejectTogether("out", "json");
    arguments.rejectTogether("reasons", "json");
    const bool carriesRows = arguments.has("with-rows") || arguments.has("out");
    JobPool pool(arguments.threads());
    const Project project = readProject(files[0]);
    const Table& source = *project.spec.source.table;
    ReadOptions options = following(&source, specFrom(arguments).source.options);
    options.keepsSpellings = carriesRows;
    const TablePtr table = readTable(files[1], options);
    if (arguments.has("out"))
        checkWritable(arguments.text("out"));
    const PredictionSet set = membersOf(project, pool);
    const NewRows rows = NewRows::from(withRepairedTarget(*table, set.plan->data().target, project.spec.roles.repairs),
                                       set.plan->data(), source);
    for (const Notice& notice : rows.notices)
        warn(notice.text);

    showProgress(tr("Predicting"));
    const FittedEnsemble ensemble = FittedEnsemble::of(set, project.spec.experiment.combinerChoice(), pool);
    const EnsembleAnswers answers = ensemble.predict(rows.data, pool);
    List list = newRowsList(rows.data.classes, answers, carriesRows ? table.get() : nullptr);
    if (arguments.has("reasons"))
        addReasons(list, *set.plan, ensemble, rows.data, pool);
    showProgress({});
    const QMap<QString, double> scores = scoresOn(rows, answers, set.goal);
    if (arguments.has("json"))
        return print(answersJson(rows.data.classes, answers, scores));
    if (arguments.has("out"))
        saveList(arguments.text("out"), list);
    else
        writeCsv(list, [](const QString& text) { print(text); });
    if (!scores.isEmpty())
        warn(scoresSentence(rows, scores));
}

} // namespace

Command predictCommand()
{
    const QList<QCommandLineOption> options{
        {"with-rows", tr("Add each row's line and cells after its probabilities.")},
        {"reasons", tr("Add the features that do most for each row's answer. This is far slower.")},
        {"out", tr("Save the predictions with their rows, as CSV or as a spreadsheet."), "F.csv|F.xlsx"},
        threadsOption(),
        {"json", tr("Print one JSON object.")}};
    return {"predict", "PROJECT FILE", tr("Apply a saved ensemble to new rows, and print CSV."),
            options + commandOptions(RunOption::Reading), predict};
}

} // namespace cawpe
