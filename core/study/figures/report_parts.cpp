#include "core/study/figures/report_parts.h"

#include "core/study/figures/comparison_text.h"
#include "core/study/figures/control_charts.h"
#include "core/study/figures/rank_charts.h"
#include "core/study/figures/study_charts.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using Figure = Report::Figure;

/// A line through fewer points says nothing.
constexpr int FewestDatasetsForTrends = 6;

Report undefinedReport(const Measure& measure)
{
    const QString message = tr("There is no dataset on which all of these classifiers have this score.");
    return {.blocks = {Figure{.id = "undefined", .chart = Chart{.title = measure.name, .message = message}}}};
}

Figure diagramFigure(const QString& id, const ScoreTable& table, const Comparison& comparison)
{
    return {.id = id,
            .chart = criticalDifferenceChart(table, comparison),
            .height = 0.27 + 0.018 * std::min(table.columnCount(), MostClassifiersToDraw),
            .numbers = ranksTable(table, comparison)};
}

Figure diagramFigure(const QString& id, const ScoreTable& table)
{
    return diagramFigure(id, table, compare(table));
}

} // namespace

void append(Report& report, Report part, const QString& prefix)
{
    for (Report::Block& block : part.blocks) {
        std::visit(
            [&prefix](auto& any) {
                if constexpr (requires { any.id; })
                    any.id.prepend(prefix.isEmpty() ? prefix : prefix + '-');
            },
            block);
        report.blocks.push_back(std::move(block));
    }
}

Report ranksReport(const ScoreTable& table)
{
    if (!table.canBeCompared())
        return undefinedReport(table.measure);
    const Comparison comparison = compare(table);
    const int count = std::min(table.columnCount(), MostClassifiersToDraw);
    return {.blocks = {diagramFigure("ranks", table, comparison),
                       Figure{.id = "pairs",
                              .chart = pairMatrixChart(table, comparison),
                              .height = 0.24 + 0.028 * count,
                              .numbers = pairsTable(table, comparison.rankedPairs()),
                              .isPrinted = count > 2},
                       Figure{.id = "rank-counts",
                              .chart = rankHistogramChart(table, comparison),
                              .height = 0.3 + 0.03 * count,
                              .isPrinted = count > 2}}};
}

Report controlReport(const ScoreTable& table, const QString& control)
{
    if (!table.canBeCompared())
        return undefinedReport(table.measure);
    const std::vector<PairTest> pairs = withEquivalence(testAgainstControl(table, table.columnNamed(control)), table);
    const double height = 0.24 + 0.035 * double(pairs.size());
    return {.blocks = {Figure{.id = "control",
                              .chart = controlGainsChart(table, pairs),
                              .height = height,
                              .numbers = pairsTable(table, pairs)},
                       Figure{.id = "equivalence", .chart = equivalenceChart(table, pairs), .height = height}}};
}

Report pairReport(const PairComparison& pair)
{
    const QStringList& datasets = pair.table.datasets;
    if (datasets.isEmpty())
        return undefinedReport(pair.table.measure);
    Report report{.blocks = {Figure{.id = "scatter",
                                    .chart = scatterChart(pair),
                                    .height = 0.6,
                                    .numbers = pair.table.toTextTable(),
                                    .keyNames = datasets},
                             Figure{.id = "ordered", .chart = orderedGainsChart(pair), .keyNames = datasets}}};
    if (!pair.traits.empty() && std::ranges::min(pair.traits, {}, &DatasetTraits::trainRows).trainRows > 0) {
        const TextTable bySize = gainBySizeTable(pair);
        report.blocks.emplace_back(Figure{
            .id = "by-size", .chart = gainBySizeChart(pair), .numbers = bySize, .isPrinted = bySize.rows.size() > 1});
        report.blocks.emplace_back(Figure{.id = "by-traits",
                                          .chart = gainByTraitsChart(pair),
                                          .height = 0.66,
                                          .keyNames = datasets,
                                          .isPrinted = datasets.size() >= FewestDatasetsForTrends});
    }
    return report;
}

PairComparison pairComparisonOf(const Analysis& analysis, int first, int second, Metric metric)
{
    PairComparison pair{analysis.table({first, second}, metric)};
    for (const QString& name : std::as_const(pair.table.datasets))
        pair.traits.push_back(analysis.dataset(name)->traits);
    return pair;
}

PairComparison pairComparisonOf(const ScoreTable& table, int first, int second)
{
    return {{table.title, table.measure, table.datasets, {table.columns[first], table.columns[second]}}};
}

Report alphaReport(const Analysis& analysis, int ensemble, Metric metric)
{
    const ScoreTable tuned = tunedAlphaSet(analysis, ensemble).table(analysis, metric);
    if (!tuned.canBeCompared())
        return undefinedReport(tuned.measure);
    return {.blocks = {Figure{.id = "alpha", .chart = alphaSensitivityChart(analysis, ensemble, metric)},
                       diagramFigure("tuned-alpha", tuned),
                       diagramFigure("ablation", ablationSet(analysis, ensemble).table(analysis, metric))}};
}

Report weightingReport(const Analysis& analysis, int ensemble, Metric metric)
{
    Report report = alphaReport(analysis, ensemble, metric);
    report.blocks.emplace_back(subsetsFigure(analysis, metric));
    return report;
}

Report scoresReport(const Analysis& analysis, Metric metric)
{
    const ScoreTable scores = analysis.unpairedTable(headlineClassifiers(analysis), metric);
    const QString title = scores.measure.isShare ? tr("%1 on each dataset, in per cent") : tr("%1 on each dataset");
    return {.blocks = {Report::Table{
                .cells = scores.toRoundedTable(), .id = "by-dataset", .title = fill(title, scores.measure.name)}}};
}

Report summaryReport(const Analysis& analysis, Metric metric)
{
    return {.blocks = {meansBlock(analysis), timeFigure(analysis, metric), timingBlock(analysis)}};
}

Report comparisonPage(const ScoreTable& table, const QString& control)
{
    Report page;
    if (table.canBeCompared())
        page.blocks.emplace_back(Report::Paragraph{
            control.isEmpty() ? ranksFinding(table) : controlFinding(table, table.columnNamed(control))});
    append(page, control.isEmpty() ? ranksReport(table) : controlReport(table, control));
    return page;
}

Report pairPage(const PairComparison& pair)
{
    Report page;
    if (pair.table.canBeCompared())
        page.blocks.emplace_back(Report::Paragraph{pairFinding(pair.table)});
    append(page, pairReport(pair));
    return page;
}

Figure subsetsFigure(const Analysis& analysis, Metric metric)
{
    return {.id = "subsets", .chart = subsetsChart(analysis, metric)};
}

Figure timeFigure(const Analysis& analysis, Metric metric)
{
    return {.id = "against-time", .chart = scoreAgainstTimeChart(analysis, metric)};
}

Report::Table meansBlock(const Analysis& analysis)
{
    return {.cells = summaryTable(analysis), .id = "summary", .title = tr("Means over the datasets")};
}

Report::Table timingBlock(const Analysis& analysis)
{
    const TextTable times = timingTable(analysis);
    return {.cells = times,
            .id = "timing",
            .title = tr("Time to train and test on one resample"),
            .isPrinted = !times.rows.empty()};
}

} // namespace cawpe
