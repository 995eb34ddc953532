#include "app/draw/drawing_commands.h"

#include "app/cli/evaluation_output.h"
#include "app/draw/figure_options.h"
#include "core/charts/editing.h"
#include "core/charts/for_print.h"
#include "core/explore/alpha_page.h"
#include "core/explore/figures/chart_list.h"
#include "core/explore/figures/map_chart.h"
#include "core/explore/project_report.h"
#include "core/explore/summary.h"
#include "core/project/project_file.h"
#include "core/support/files.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"
#include "ui/charts/report_folder.h"
#include "ui/charts/report_writer.h"
#include "ui/charts/web_page_writer.h"

#include <QFileInfo>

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

ViewOptions viewOptionsFrom(const Arguments& arguments, const PredictionSet& set)
{
    const Dataset& data = set.plan->data();
    QStringList metrics;
    QStringList members;
    QStringList features;
    std::ranges::transform(GoalMetrics, std::back_inserter(metrics), metricId);
    std::ranges::transform(set.members, std::back_inserter(members), &Member::id);
    std::ranges::transform(data.features, std::back_inserter(features), &Column::name);
    return {.metric = arguments.has("metric") ? std::optional(GoalMetrics[indexNamed(arguments, "metric", metrics, 0)])
                                              : std::nullopt,
            .feature = indexNamed(arguments, "feature", features, 0),
            .confusionOf = members.value(indexNamed(arguments, "member", members, -1)),
            .confusionAsShares = arguments.has("shares"),
            .member = arguments.text("member"),
            .effectOf = indexNamed(arguments, "feature", features, -1),
            .chosenCase = arguments.has("line") ? caseOnLine(*set.plan, arguments.integer("line", 0, 1, INT_MAX)) : -1,
            .mapX = arguments.has("map-components") ? PrincipalComponent : indexNamed(arguments, "map-x", features, -1),
            .mapY = indexNamed(arguments, "map-y", features, -1)};
}

Chart chartNamed(const QString& id, const View& view)
{
    const Answer<Chart> answer = askChart(chartSpec(id), view);
    if (answer.state == AnswerState::Failed)
        throw Error(answer.message);
    if (!answer.value)
        throw InputError(answer.message);
    return *answer.value;
}

FigureEdits withOptions(FigureEdits edits, const Arguments& arguments)
{
    for (const auto& [option, text] : {std::pair{"title", &edits.title},
                                       {"subtitle", &edits.subtitle},
                                       {"x-title", &edits.x.title},
                                       {"y-title", &edits.y.title}}) {
        if (arguments.has(option))
            *text = arguments.text(option);
    }
    return edits;
}

void exportOne(const Arguments& arguments, const View& view, const EditsByChart& kept)
{
    const QString path = arguments.required("out");
    const QString format = QFileInfo(path).suffix();
    const ExportSettings settings = exportSettingsFrom(arguments);
    const QStringList ids = arguments.text("chart").split(',');
    std::vector<Chart> parts;
    for (const QString& id : ids) {
        const Chart chart = chartNamed(id, view);
        const FigureEdits edits = ids.size() == 1 ? withOptions(editsOf(kept, id), arguments) : editsOf(kept, id);
        parts.push_back(figureOf(chart, edits, settings, format));
    }
    Chart figure = lettered(std::move(parts));
    if (ids.size() > 1)
        figure = edited(figure, withOptions({}, arguments));
    const FigureFit fit = FigureFit::of(figure, settings, format);
    exportFigure(figure, path, fit.settings);
    if (!fit.spoiled.isEmpty())
        warn(fit.advice());
}

void exportScores(const Arguments& arguments, const View& view)
{
    const QString path = arguments.required("table");
    const QMap<QString, QString (TextTable::*)() const> writers{
        {"csv", &TextTable::toCsv}, {"md", &TextTable::toMarkdown}, {"tex", &TextTable::toLatex}};
    const auto write = writers.value(QFileInfo(path).suffix().toLower());
    if (!write)
        throw InputError(fill(tr("%1 should end in .csv, .md or .tex."), path));
    const TextTable table = annotatedScoreTable(view);
    TableChoices choices{.showsSpread = !arguments.has("plain"), .showsBest = !arguments.has("plain")};
    if (arguments.has("columns")) {
        choices.leftOut = table.header;
        for (const QString& name : arguments.text("columns").split(',')) {
            if (!table.header.contains(name.trimmed()))
                throw InputError(fill(tr("--columns takes %1, not \"%2\"."), listed(table.header.mid(1), 12), name));
            choices.leftOut.removeAll(name.trimmed());
        }
    }
    saveAtomically(path, (table.with(choices).*write)().toUtf8());
}

void exportFromProject(const Arguments& arguments)
{
    if (std::ranges::none_of(QStringList{"chart", "all", "report", "page", "table"},
                             [&](const QString& option) { return arguments.has(option); }))
        throw InputError(tr("Give --chart ID --out FILE, or --all FOLDER, or --report FILE.pdf, or --page FILE.html, "
                            "or --table FILE."));
    Project project = openProject(arguments.positionals(1).first());
    Experiment& experiment = project.spec.experiment;
    if (arguments.has("alpha"))
        experiment.alpha = arguments.alpha();
    if (arguments.has("class"))
        experiment.goal.positive = arguments.text("class");
    if (arguments.has("threshold"))
        experiment.goal.threshold = arguments.integer("threshold", 0, 0, 100) / 100.0;
    JobPool pool;
    const Evaluation evaluation = evaluate(project.spec, project.results, pool, terminalObserver());
    const PredictionSet& set = evaluation.set;
    indexNamed(arguments, "class", set.plan->data().classes, -1);
    ImmediateQueries queries(pool);
    const View view{.queries = &queries,
                    .data = set.plan->sharedData(),
                    .set = set,
                    .combinerChoice = experiment.combinerChoice(),
                    .options = viewOptionsFrom(arguments, set)};
    if (arguments.has("chart"))
        exportOne(arguments, view, project.figures);
    if (arguments.has("report"))
        writeReport(projectReport(project.spec, evaluation.prepared, view), arguments.text("report"));
    if (arguments.has("page"))
        saveAtomically(arguments.text("page"), webPageHtml(alphaPage(view)));
    if (arguments.has("table"))
        exportScores(arguments, view);
    if (arguments.has("all")) {
        const QStringList formats = arguments.has("format") ? arguments.text("format").split(',') : exportFormats();
        const Report charts = allCharts(view);
        for (const QString& advice :
             exportFigures(charts, arguments.text("all"), formats, exportSettingsFrom(arguments), project.figures))
            warn(advice);
        throwFailedCharts(charts);
    }
}

} // namespace

Command exportCommand()
{
    const QList<QCommandLineOption> options{
        {"chart", tr("The chart to draw. `cawpe list` names them. Several, with commas, make a lettered figure."),
         "ID"},
        {"out", tr("Its file: .png, .svg, .pdf or .csv."), "FILE"},
        {"all", tr("Write every chart that applies, but for the slow ones."), "FOLDER"},
        {"format", tr("The formats for --all. The default is png,svg,pdf,csv."), "LIST"},
        {"report", tr("Write the report."), "FILE.pdf"},
        {"page", tr("Write one web page, in which a slider moves alpha."), "FILE.html"},
        {"table", tr("Write the table of scores: .csv, .md or .tex."), "FILE"},
        {"columns", tr("The columns for --table, by their headings. The default is all."), "LIST"},
        {"plain", tr("For --table: no standard deviations, and nothing in bold.")},
        {"alpha", tr("In place of the project's alpha."), "A"},
        {"metric", tr("What the curves measure, named as a goal is. The default is the goal."), "ID"},
        {"member", tr("Whose confusion matrix, tree, coefficients, neighbours or rounds."), "ID"},
        {"shares", tr("Shares in the confusion matrix, in place of counts.")},
        {"line", tr("The row for the charts of one row, by its line in the file."), "N"},
        {"feature", tr("The feature whose distribution or effect is drawn."), "COLUMN"},
        {"class", tr("The class set against the rest in curves."), "NAME"},
        {"threshold", tr("For two classes, in per cent, in place of the project's rule."), "N"},
        {"map-x", tr("The map's first feature. The default is the one that says most."), "COLUMN"},
        {"map-components", tr("Draw the map along the first two principal components.")},
        {"map-y", tr("The map's second feature."), "COLUMN"},
        {"title", tr("Replaces the chart's title."), "TEXT"},
        {"subtitle", tr("Replaces its subtitle."), "TEXT"},
        {"x-title", tr("Replaces the name of the horizontal axis."), "TEXT"},
        {"y-title", tr("Replaces the name of the vertical axis."), "TEXT"}};
    return {"export", "PROJECT.cawpe", tr("Write a project's charts, its table of scores or its report."),
            options + figureOptions(), exportFromProject};
}

} // namespace cawpe
