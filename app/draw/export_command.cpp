#include "app/draw/drawing_commands.h"

#include "app/draw/figure_options.h"
#include "core/explore/chart_list.h"
#include "core/explore/project_report.h"
#include "core/project/project_file.h"
#include "core/project/project_results.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"
#include "ui/charts/report_folder.h"
#include "ui/charts/report_writer.h"

#include <climits>

namespace cawpe {
namespace {

int indexNamed(const Arguments& arguments, const QString& option, const QStringList& names, int fallback)
{
    const int index = int(names.indexOf(arguments.text(option)));
    if (arguments.has(option) && index < 0)
        throw InputError(
            fill(tr("--%1 must be one of %2, not \"%3\"."), option, listed(names, 12), arguments.text(option)));
    return arguments.has(option) ? index : fallback;
}

int caseOnLine(const Plan& plan, int line)
{
    const auto found = std::ranges::find(plan.caseRows(), line, [&](int row) { return plan.data().line(row); });
    if (found == plan.caseRows().end())
        throw InputError(fill(tr("Line %1 is not among the held-out rows."), line));
    return int(found - plan.caseRows().begin());
}

ViewOptions viewOptionsFrom(const Arguments& arguments, const PredictionSet& set)
{
    const Dataset& data = set.plan->data();
    QStringList metrics;
    QStringList members;
    QStringList features;
    std::ranges::transform(AllMetrics, std::back_inserter(metrics), metricId);
    std::ranges::transform(set.members, std::back_inserter(members), &Member::id);
    std::ranges::transform(data.features, std::back_inserter(features), &Column::name);
    return {.metric = AllMetrics[indexNamed(arguments, "metric", metrics, 0)],
            .feature = indexNamed(arguments, "feature", features, 0),
            .confusionOf = members.value(indexNamed(arguments, "member", members, -1)),
            .confusionAsShares = arguments.has("shares"),
            .chosenCase = arguments.has("line") ? caseOnLine(*set.plan, arguments.integer("line", 0, 1, INT_MAX)) : -1,
            .positiveClass = indexNamed(arguments, "class", data.classes, -1),
            .threshold = arguments.integer("threshold", 50, 0, 100) / 100.0,
            .mapX = indexNamed(arguments, "map-x", features, -1),
            .mapY = indexNamed(arguments, "map-y", features, -1)};
}

void exportOne(const Arguments& arguments, const View& view)
{
    Chart chart = buildChart(chartSpec(arguments.text("chart")), view);
    if (chart.panels.empty())
        throw InputError(chart.message);
    const auto named = [&](const char* option, const QString& fallback) {
        return arguments.has(option) ? arguments.text(option) : fallback;
    };
    exportChart(retitled(chart, named("title", chart.title), named("subtitle", chart.subtitle),
                         named("x-title", chart.panels.front().x.title),
                         named("y-title", chart.panels.front().y.title)),
                arguments.required("out"), exportSettingsFrom(arguments));
}

void exportFromProject(const Arguments& arguments)
{
    if (!arguments.has("chart") && !arguments.has("all") && !arguments.has("report"))
        throw InputError(tr("Give --chart ID --out FILE, or --all FOLDER, or --report FILE.pdf."));
    const Project project = openProject(arguments.positionals(1).first());
    const Prepared prepared = prepare(*project.source.table, project.roles, project.test.table.get());
    const PredictionSet set = predictionsOf(project);
    JobPool pool;
    Immediate immediate(pool);
    const CombinerChoice combinerChoice{project.experiment.combiner,
                                        arguments.has("alpha") ? arguments.alpha() : project.experiment.alpha};
    const View view{immediate, set.plan->sharedData(), {}, set, combinerChoice, {}, viewOptionsFrom(arguments, set)};
    if (arguments.has("chart"))
        exportOne(arguments, view);
    if (arguments.has("all")) {
        const QStringList formats = arguments.has("format") ? arguments.text("format").split(',') : exportFormats();
        exportFigures(allCharts(view), arguments.text("all"), formats, exportSettingsFrom(arguments));
    }
    if (arguments.has("report")) {
        Project reported = project;
        reported.experiment.alpha = combinerChoice.alpha;
        writeReport(projectReport(reported, prepared, view), arguments.text("report"));
    }
}

} // namespace

Command exportCommand()
{
    const QList<QCommandLineOption> options{
        {"chart", tr("The chart to draw. `cawpe list` names them."), "ID"},
        {"out", tr("Its file: .png, .svg, .pdf or .csv."), "FILE"},
        {"all", tr("Write every chart that applies, but for the costly ones."), "FOLDER"},
        {"format", tr("The formats for --all. The default is png,svg,pdf,csv."), "LIST"},
        {"report", tr("Write the report."), "FILE.pdf"},
        {"alpha", tr("In place of the project's alpha."), "A"},
        {"metric", tr("Of the alpha curve: accuracy, balanced_accuracy, auc or nll."), "ID"},
        {"member", tr("Whose confusion matrix. The default is the ensemble's."), "ID"},
        {"shares", tr("Shares in the confusion matrix, in place of counts.")},
        {"line", tr("The row for the charts of one row, by its line in the file."), "N"},
        {"feature", tr("The feature whose distribution is drawn."), "COLUMN"},
        {"class", tr("The class set against the rest in curves."), "NAME"},
        {"threshold", tr("For two classes, in per cent. The default is 50."), "N"},
        {"map-x", tr("The map's first feature. The default is principal components."), "COLUMN"},
        {"map-y", tr("The map's second feature."), "COLUMN"},
        {"title", tr("Replaces the chart's title."), "TEXT"},
        {"subtitle", tr("Replaces its subtitle."), "TEXT"},
        {"x-title", tr("Replaces the name of the horizontal axis."), "TEXT"},
        {"y-title", tr("Replaces the name of the vertical axis."), "TEXT"}};
    return {"export", "PROJECT.cawpe", tr("Draw a project's charts or its report."), options + figureOptions(),
            exportFromProject};
}

} // namespace cawpe
