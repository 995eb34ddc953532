#include "app/draw/drawing_commands.h"

#include "app/cli/compare_command.h"
#include "app/cli/data_options.h"
#include "app/cli/study_commands.h"
#include "app/draw/figure_options.h"
#include "core/io/generated_folder.h"
#include "core/study/figures/rank_charts.h"
#include "core/study/figures/study_charts.h"
#include "core/study/figures/study_report.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"
#include "ui/charts/report_folder.h"

namespace cawpe {
namespace {

QList<QCommandLineOption> lookOptions()
{
    return QList<QCommandLineOption>{{"format", tr("Of the figures: svg (the default), png or pdf."), "TYPE"}} +
           figureOptions();
}

FigureLook lookFrom(const Arguments& arguments)
{
    FigureLook look{.settings = exportSettingsFrom(arguments), .keepsHeight = arguments.has("size")};
    if (arguments.has("format"))
        look.format = arguments.text("format");
    if (!exportFormats().contains(look.format))
        throw InputError(fill(tr("--format must be svg, png or pdf, not \"%1\"."), look.format));
    return look;
}

std::vector<Metric> metricsFrom(const Arguments& arguments)
{
    std::vector<Metric> metrics;
    for (const QString& id : namesFrom(arguments, "metrics")) {
        const auto found = std::ranges::find(GoalMetrics, id, metricId);
        if (found == GoalMetrics.end())
            throw InputError(fill(
                tr("--metrics takes accuracy, balanced_accuracy, auc, nll and the study's goal, not \"%1\"."), id));
        if (std::ranges::count(metrics, *found) == 0)
            metrics.push_back(*found);
    }
    return metrics;
}

void writeFolder(const Report& report, const QString& folder, const FigureLook& look)
{
    const auto showDrawing = [](double share) { showProgress(fill(tr("Drawing, %1"), percent(share, 0))); };
    const ReportFiles drawn = reportFiles(report, look, showDrawing);
    const QStringList moved = writeGeneratedFolder(folder, drawn.files);
    showProgress({});
    for (const QString& advice : drawn.advice)
        warn(advice);
    if (!moved.isEmpty())
        warn(movedFilesText(folder, moved));
}

void reportStudy(const Arguments& arguments)
{
    const FigureLook look = lookFrom(arguments);
    const ReportChoices choices{.metrics = metricsFrom(arguments),
                                .classifiers = namesFrom(arguments, "classifiers"),
                                .control = arguments.text("control")};
    Study study = studyFrom(arguments);
    study.rope = ropeFrom(arguments).value_or(study.rope);
    const QString folder = arguments.has("out") ? arguments.required("out") : study.results + "/report";
    JobPool pool(arguments.threads());
    const Progress progress;
    const Analysis analysis = whileShowing([&] { return fill(tr("Analysing, %1"), percent(progress.fraction(), 0)); },
                                           [&] { return analyse(statusOf(study, pool), pool, progress); });
    for (const QString& sentence : analysis.notes + analysis.leftOut)
        warn(sentence);
    writeFolder(studyReport(analysis, study, choices), folder, look);
    print(fill(tr("%1.\n\n%2\nThe report is %3/report.pdf\n"), analysis.scope(), summaryTable(analysis).toPlainText(),
               folder));
}

} // namespace

Command studyReportCommand()
{
    const QList<QCommandLineOption> options{
        {"out", tr("The default is the folder report among the results."), "FOLDER"},
        {"metrics", tr("Any of accuracy, balanced_accuracy, auc, nll and the study's goal. The default is all."),
         "LIST"},
        {"classifiers", tr("Rank these first, by their names in the report."), "LIST"}};
    return {"study report", "STUDY", tr("Analyse a study's results, and write a report with every figure and table."),
            withStudyOptions(options + comparisonOptions() + lookOptions()), reportStudy};
}

Command drawnCompareCommand()
{
    Command command = compareCommand();
    command.drawingOption.clear();
    command.options += lookOptions();
    command.run = [](const Arguments& arguments) {
        const FigureLook look = lookFrom(arguments);
        const QString folder = arguments.required("out");
        const ScoreTable table = printComparison(arguments);
        if (table.columnCount() > MostClassifiersToDraw)
            warn(fill(tr("The diagrams of ranks and pairs are left out: they take at most %1 classifiers, and there "
                         "are %2. Choose some with --columns."),
                      MostClassifiersToDraw, table.columnCount()));
        writeFolder(tableReport(table, arguments.text("control")), folder, look);
    };
    return command;
}

} // namespace cawpe
