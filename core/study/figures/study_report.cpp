#include "core/study/figures/study_report.h"

#include "core/combiners/alpha.h"
#include "core/study/figures/rank_charts.h"
#include "core/study/figures/study_charts.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using Figure = Report::Figure;

Figure undefinedFigure(const Measure& measure)
{
    return {.id = "undefined",
            .chart = Chart{.title = measure.name, .message = tr("This score is undefined on every dataset.")}};
}

bool isUndefined(const Analysis& analysis, Metric metric)
{
    return analysis.table({0}, metric).datasetCount() == 0;
}

Figure diagramFigure(const QString& id, const ScoreTable& table, const Comparison& comparison)
{
    return {.id = id,
            .chart = criticalDifferenceChart(table, comparison),
            .height = 0.24 + 0.018 * std::min(table.columnCount(), MostClassifiersToDraw),
            .numbers = ranksTable(table, comparison)};
}

Figure diagramFigure(const QString& id, const ScoreTable& table)
{
    return diagramFigure(id, table, compare(table));
}

Report alphaReport(const Analysis& analysis, int ensemble, Metric metric)
{
    return {.blocks = {Figure{"alpha", alphaSensitivityChart(analysis, ensemble, metric)},
                       diagramFigure("tuned-alpha", tunedAlphaSet(analysis, ensemble).table(analysis, metric)),
                       diagramFigure("ablation", ablationSet(analysis, ensemble).table(analysis, metric))}};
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
    return {.cells = timingTable(analysis), .id = "timing", .title = tr("Time to train and test on one resample")};
}

Report metricReport(const Analysis& analysis, Metric metric)
{
    Report report;
    for (const RankedSet& set : mainSets(analysis))
        append(report, ranksReport(set.table(analysis, metric)), set.id);
    for (int e = 0; e < std::ssize(analysis.ensembles); ++e) {
        const QMap<QString, int>& under = analysis.ensembles[e].byCombiner;
        const QString prefix = fill("ensemble-%1", e + 1);
        append(report, pairReport(pairComparisonOf(analysis, under["cawpe"], under["pick-best"], metric)),
               prefix + "-over-pick-best");
        append(report,
               {.blocks = {pairReport(pairComparisonOf(analysis, under["cawpe"], under["wmc"], metric)).blocks.back()}},
               prefix + "-over-wmc");
        append(report, alphaReport(analysis, e, metric), prefix);
    }
    append(report, {.blocks = {subsetsFigure(analysis, metric), timeFigure(analysis, metric)}});
    return report;
}

QStringList introduction(const Analysis& analysis, const Study& study)
{
    QStringList paragraphs{
        fill(tr("%1. Seed %2, alpha %3. A dataset's score is its mean over resamples. Weights and the best member "
                "are chosen on training rows alone. Classifiers are compared in pairs by Wilcoxon's signed-rank test "
                "with Holm's correction, two-sided, at the level %4."),
             analysis.scope(), study.seed, alphaText(study.alpha), SignificanceLevel)};
    for (const StudyEnsemble& ensemble : analysis.declared.ensembles) {
        QStringList members;
        for (const int member : ensemble.members)
            members << analysis.declared.members[member].name;
        paragraphs << fill(tr("%1 combines %2 by %3."), ensemble.name, listed(members, 100),
                           analysis.declared.combiners.front().toText());
    }
    return paragraphs + analysis.notes + analysis.leftOut;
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
    if (table.datasetCount() == 0)
        return {.blocks = {undefinedFigure(table.measure)}};
    const Comparison comparison = compare(table);
    const int count = std::min(table.columnCount(), MostClassifiersToDraw);
    return {
        .blocks = {
            diagramFigure("ranks", table, comparison),
            Figure{.id = "pairs",
                   .chart = pairMatrixChart(table, comparison),
                   .height = 0.24 + 0.028 * count,
                   .numbers = pairsTable(table, comparison)},
            Figure{.id = "rank-counts", .chart = rankHistogramChart(table, comparison), .height = 0.3 + 0.03 * count}}};
}

Report pairReport(const PairComparison& pair)
{
    const QStringList& datasets = pair.table.datasets;
    if (datasets.isEmpty())
        return {.blocks = {undefinedFigure(pair.table.measure)}};
    Report report{.blocks = {Figure{.id = "scatter",
                                    .chart = scatterChart(pair),
                                    .height = 0.6,
                                    .numbers = pair.table.toTextTable(),
                                    .keyNames = datasets},
                             Figure{.id = "ordered", .chart = orderedGainsChart(pair), .keyNames = datasets}}};
    if (!pair.traits.empty()) {
        report.blocks.emplace_back(
            Figure{.id = "by-size", .chart = gainBySizeChart(pair), .numbers = gainBySizeTable(pair)});
        report.blocks.emplace_back(
            Figure{.id = "by-traits", .chart = gainByTraitsChart(pair), .height = 0.66, .keyNames = datasets});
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

Report weightingReport(const Analysis& analysis, int ensemble, Metric metric)
{
    if (isUndefined(analysis, metric))
        return {.blocks = {undefinedFigure(measureOf(metric))}};
    Report report = alphaReport(analysis, ensemble, metric);
    report.blocks.emplace_back(subsetsFigure(analysis, metric));
    return report;
}

Report summaryReport(const Analysis& analysis, Metric metric)
{
    return {
        .blocks = {meansBlock(analysis),
                   isUndefined(analysis, metric) ? undefinedFigure(measureOf(metric)) : timeFigure(analysis, metric),
                   timingBlock(analysis)}};
}

Report studyReport(const Analysis& analysis, const Study& study, const std::vector<Metric>& metrics)
{
    Report report{analysis.title, {Report::Heading{tr("Summary")}}};
    for (const QString& paragraph : introduction(analysis, study))
        report.blocks.emplace_back(Report::Paragraph{paragraph});
    append(report, {.blocks = {meansBlock(analysis), timingBlock(analysis)}});
    for (const Metric metric : metrics) {
        const ScoreTable scores = analysis.table(namedClassifiers(analysis), metric);
        append(report,
               {.blocks = {Report::Heading{metricName(metric)},
                           Report::Paragraph{fill("%1 %2", metricHelp(metric), scores.leftOutText()).trimmed()},
                           Report::Table{.cells = scores.toTextTable(), .id = "scores", .isPrinted = false}}},
               metricId(metric));
        if (!isUndefined(analysis, metric))
            append(report, metricReport(analysis, metric), metricId(metric));
    }
    report.blocks.emplace_back(
        Report::Table{.cells = datasetsTable(analysis), .id = "datasets", .title = tr("The datasets analysed")});
    return report;
}

Report tableReport(const ScoreTable& table)
{
    const Comparison comparison = compare(table);
    const QString direction = table.measure.higherIsBetter ? tr("Higher is better.") : tr("Lower is better.");
    Report report{
        table.title,
        {Report::Heading{tr("Comparison")},
         Report::Paragraph{fill("%1 %2 %3", direction, friedmanText(table, comparison), table.leftOutText()).trimmed()},
         Report::Table{.cells = ranksTable(table, comparison), .id = "summary", .title = tr("Mean ranks and scores")}}};
    append(report, ranksReport(table));
    append(report, pairReport(pairComparisonOf(table, comparison.order[0], comparison.order[1])), "best-two");
    return report;
}

} // namespace cawpe
