#include "core/study/exhibits.h"

#include "core/combiners/alpha.h"
#include "core/study/rank_charts.h"
#include "core/study/study_charts.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

Exhibit undefinedExhibit(const Measure& measure)
{
    return {.id = "undefined",
            .chart = Chart{.title = measure.name, .message = tr("This score is undefined on every dataset.")}};
}

bool isUndefined(const Analysis& analysis, Metric metric)
{
    return analysis.table({0}, metric).datasetCount() == 0;
}

Exhibit diagramExhibit(const QString& id, const ScoreTable& table, const Comparison& comparison)
{
    return {.id = id,
            .chart = criticalDifferenceChart(table, comparison),
            .table = ranksTable(table, comparison),
            .height = 0.24 + 0.018 * std::min(table.columnCount(), MostClassifiersToDraw)};
}

Exhibit diagramExhibit(const QString& id, const ScoreTable& table)
{
    return diagramExhibit(id, table, compare(table));
}

Exhibits alphaExhibits(const Analysis& analysis, int ensemble, Metric metric)
{
    return {{.id = "alpha", .chart = alphaSensitivityChart(analysis, ensemble, metric)},
            diagramExhibit("tuned-alpha", tunedAlphaGroup(analysis, ensemble).table(analysis, metric)),
            diagramExhibit("ablation", ablationGroup(analysis, ensemble).table(analysis, metric))};
}

Exhibit subsetsExhibit(const Analysis& analysis, Metric metric)
{
    return {.id = "subsets", .chart = subsetsChart(analysis, metric)};
}

Exhibit timeExhibit(const Analysis& analysis, Metric metric)
{
    return {.id = "against-time", .chart = scoreAgainstTimeChart(analysis, metric)};
}

Exhibit summaryExhibit(const Analysis& analysis)
{
    return {.id = "summary", .title = tr("Means over the datasets"), .table = summaryTable(analysis)};
}

Exhibit timingExhibit(const Analysis& analysis)
{
    return {.id = "timing", .title = tr("Time to train and test on one resample"), .table = timingTable(analysis)};
}

void append(Exhibits& all, const QString& prefix, Exhibits more)
{
    for (Exhibit& exhibit : more) {
        exhibit.id = prefix + '-' + exhibit.id;
        all.push_back(std::move(exhibit));
    }
}

Exhibits metricExhibits(const Analysis& analysis, Metric metric)
{
    Exhibits all;
    const QString id = metricId(metric);
    for (const Group& group : mainGroups(analysis))
        append(all, id + '-' + group.id, rankExhibits(group.table(analysis, metric)));
    for (int e = 0; e < std::ssize(analysis.ensembles); ++e) {
        const QMap<QString, int>& under = analysis.ensembles[e].byCombiner;
        const QString prefix = fill("%1-ensemble-%2", id, e + 1);
        append(all, prefix + "-over-pick-best",
               pairExhibits(pairComparisonOf(analysis, under["cawpe"], under["pick-best"], metric)));
        append(all, prefix + "-over-wmc",
               {pairExhibits(pairComparisonOf(analysis, under["cawpe"], under["wmc"], metric)).back()});
        append(all, prefix, alphaExhibits(analysis, e, metric));
    }
    append(all, id, {subsetsExhibit(analysis, metric), timeExhibit(analysis, metric)});
    return all;
}

QStringList introduction(const Analysis& analysis, const Study& study)
{
    QStringList paragraphs{
        fill(tr("%1. Seed %2, alpha %3. A dataset's score is its mean over resamples. Weights and the best member "
                "are chosen on training rows alone. Classifiers are compared in pairs by Wilcoxon's signed-rank test "
                "with Holm's correction, two-sided, at the level %4."),
             analysis.scope(), study.seed, alphaText(study.alpha), SignificanceLevel)};
    for (const StudyEnsemble& ensemble : analysis.classifiers.ensembles) {
        QStringList members;
        for (const int member : ensemble.members)
            members << analysis.classifiers.members[member].name;
        paragraphs << fill(tr("%1 combines %2 by %3."), ensemble.name, listed(members, 100),
                           analysis.classifiers.combiners.front().toText());
    }
    return paragraphs + analysis.leftOut;
}

} // namespace

Exhibits rankExhibits(const ScoreTable& table)
{
    if (table.datasetCount() == 0)
        return {undefinedExhibit(table.measure)};
    const Comparison comparison = compare(table);
    const int count = std::min(table.columnCount(), MostClassifiersToDraw);
    return {diagramExhibit("ranks", table, comparison),
            {.id = "pairs",
             .chart = pairMatrixChart(table, comparison),
             .table = pairsTable(table, comparison),
             .height = 0.24 + 0.028 * count},
            {.id = "rank-counts", .chart = rankHistogramChart(table, comparison), .height = 0.3 + 0.03 * count}};
}

Exhibits pairExhibits(const PairComparison& compared)
{
    const QStringList& datasets = compared.table.datasets;
    if (datasets.isEmpty())
        return {undefinedExhibit(compared.table.measure)};
    Exhibits exhibits{{.id = "scatter",
                       .chart = scatterChart(compared),
                       .table = compared.table.toTextTable(),
                       .height = 0.6,
                       .datasets = datasets},
                      {.id = "ordered", .chart = orderedGainsChart(compared), .datasets = datasets}};
    if (!compared.traits.empty()) {
        exhibits.push_back({.id = "by-size", .chart = gainBySizeChart(compared), .table = gainBySizeTable(compared)});
        exhibits.push_back(
            {.id = "by-traits", .chart = gainByTraitsChart(compared), .height = 0.66, .datasets = datasets});
    }
    return exhibits;
}

PairComparison pairComparisonOf(const Analysis& analysis, int first, int second, Metric metric)
{
    PairComparison compared{analysis.table({first, second}, metric)};
    for (const QString& name : std::as_const(compared.table.datasets))
        compared.traits.push_back(analysis.dataset(name)->traits);
    return compared;
}

PairComparison pairComparisonOf(const ScoreTable& table, int first, int second)
{
    return {{table.title, table.measure, table.datasets, {table.columns[first], table.columns[second]}}};
}

Exhibits weightingExhibits(const Analysis& analysis, int ensemble, Metric metric)
{
    if (isUndefined(analysis, metric))
        return {undefinedExhibit(measureOf(metric))};
    Exhibits exhibits = alphaExhibits(analysis, ensemble, metric);
    exhibits.push_back(subsetsExhibit(analysis, metric));
    return exhibits;
}

Exhibits summaryExhibits(const Analysis& analysis, Metric metric)
{
    return {summaryExhibit(analysis),
            isUndefined(analysis, metric) ? undefinedExhibit(measureOf(metric)) : timeExhibit(analysis, metric),
            timingExhibit(analysis)};
}

Report Dossier::toReport() const
{
    Report report{title};
    for (const Section& section : sections) {
        if (!section.heading.isEmpty())
            report.blocks.emplace_back(Report::Heading{section.heading});
        for (const QString& paragraph : section.paragraphs)
            report.blocks.emplace_back(Report::Paragraph{paragraph});
        for (const Exhibit& exhibit : section.exhibits) {
            if (!exhibit.chart) {
                report.blocks.emplace_back(Report::Heading{exhibit.title});
                report.blocks.emplace_back(*exhibit.table);
            } else if (!exhibit.chart->panels.empty()) {
                report.blocks.emplace_back(Report::Figure{*exhibit.chart, exhibit.height});
            }
        }
    }
    return report;
}

Dossier studyDossier(const Analysis& analysis, const Study& study, const std::vector<Metric>& metrics)
{
    Dossier dossier{
        analysis.title,
        {{tr("Summary"), introduction(analysis, study), {summaryExhibit(analysis), timingExhibit(analysis)}}}};
    for (const Metric metric : metrics) {
        const ScoreTable scores = analysis.table(namedContenders(analysis), metric);
        dossier.sections.front().paragraphs << fill("%1: %2", metricName(metric), metricHelp(metric));
        dossier.scores[metricId(metric) + "-scores"] = scores.toTextTable();
        dossier.sections.push_back({metricName(metric),
                                    scores.leftOut.isEmpty() ? QStringList() : QStringList{scores.leftOutText()},
                                    isUndefined(analysis, metric) ? Exhibits() : metricExhibits(analysis, metric)});
    }
    dossier.sections.push_back(
        {{}, {}, {{.id = "datasets", .title = tr("The datasets analysed"), .table = datasetsTable(analysis)}}});
    return dossier;
}

Dossier tableDossier(const ScoreTable& table)
{
    const Comparison comparison = compare(table);
    Exhibits exhibits = rankExhibits(table);
    append(exhibits, "best-two", pairExhibits(pairComparisonOf(table, comparison.order[0], comparison.order[1])));
    exhibits.insert(exhibits.begin(),
                    {.id = "summary", .title = tr("Mean ranks and scores"), .table = ranksTable(table, comparison)});
    const QString direction = table.measure.higherIsBetter ? tr("Higher is better.") : tr("Lower is better.");
    return {table.title,
            {{tr("Comparison"),
              {fill("%1 %2 %3", direction, friedmanText(table, comparison), table.leftOutText()).trimmed()},
              exhibits}}};
}

} // namespace cawpe
