#include "core/study/figures/study_charts.h"

#include "core/charts/marks.h"
#include "core/combiners/alpha.h"
#include "core/statistics/summaries.h"
#include "core/study/analysis/comparison.h"
#include "core/study/analysis/ranked_sets.h"
#include "core/study/figures/pair_charts.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// The mean over resamples, for each dataset.
std::vector<double> secondsByDataset(const Analysis& analysis, int classifier)
{
    std::vector<double> means;
    for (const AnalysedDataset& dataset : analysis.datasets) {
        double sum = 0;
        for (const std::vector<ResampleScores>& resampleScores : dataset.resampleScores)
            sum += resampleScores[classifier].seconds;
        means.push_back(sum / double(dataset.resampleScores.size()));
    }
    return means;
}

QString secondsText(double seconds)
{
    return seconds >= 0.01 ? roundedNumber(seconds, 3) : fixedNumber(seconds, 4);
}

TestedGain subsetGain(const Analysis& analysis, const Classifier& subset, const ScoreTable& ensemble, Metric metric)
{
    const ScoreTable members = analysis.table(subset.members, metric);
    const ScoreTable pair{.measure = members.measure,
                          .datasets = members.datasets,
                          .columns = {ensemble.columns[0], members.columns[compare(members).order.front()]}};
    const double gain = mean(gains(pair, 0, 1));
    return {fill(tr("CAWPE over %1\n%2 against %3"), subset.name, pair.measure.gainText(gain), pair.columns[1].name),
            gain, wilcoxonP(pair.columns[0].scores, pair.columns[1].scores)};
}

} // namespace

Chart alphaSensitivityChart(const Analysis& analysis, int ensemble, Metric metric)
{
    const ScoreTable train = analysis.table(analysis.ensembles[ensemble].byAlpha, metric, Part::Train);
    const ScoreTable test = analysis.table(analysis.ensembles[ensemble].byAlpha, metric);
    Line trainLine{.name = tr("Training estimate"), .ink = {Ink::Muted}, .width = 1.6};
    Line testLine{.name = tr("Test"), .ink = {Ink::Strong}, .width = 2.2, .markers = true};
    Band band{.name = tr("95% interval over datasets"), .ink = Ink{Ink::Accent}.faded(0.14F)};
    for (int a = 0; a < test.columnCount(); ++a) {
        const Interval gain = correctedT(gains(test, a, 0), 0).interval;
        band.x.push_back(alphaToPosition(StudyAlphas[a]));
        band.trueX.push_back(StudyAlphas[a]);
        band.low.push_back(gain.low);
        band.high.push_back(gain.high);
        testLine.y.push_back(gain.value);
        trainLine.y.push_back(mean(gains(train, a, 0)));
    }
    trainLine.x = testLine.x = band.x;
    trainLine.trueX = testLine.trueX = band.trueX;
    Panel panel{
        .x = alphaAxis(), .y = test.measure.gainAxis(tr("Mean gain")), .marks = {Rule{false, 0}, trainLine, testLine}};
    if (test.datasetCount() > 1)
        panel.marks.insert(panel.marks.begin(), band);
    return {.title = fill(tr("How much does alpha matter to %1?"), analysis.declared.ensembles[ensemble].name),
            .subtitle = fill(tr("Gain in %1 over the plain average, which is alpha 0. Infinite alpha is pick-best"),
                             test.measure.name),
            .panels = {panel}};
}

Chart subsetsChart(const Analysis& analysis, Metric metric)
{
    const QString title = tr("Does CAWPE beat its best member, whichever members it has?");
    if (analysis.subsets.empty())
        return {.title = title, .message = tr("This needs a study with at least three members and one subset.")};
    std::vector<TestedGain> tested;
    for (const int subset : analysis.subsets)
        tested.push_back(subsetGain(analysis, analysis.classifiers[subset], analysis.table({subset}, metric), metric));
    const Measure measure = measureOf(metric);
    Chart chart = testedGainsChart(tested, tr("Subsets, by gain"), measure.gainAxis(tr("Mean gain")));
    chart.title = title;
    chart.subtitle = fill(tr("Gain in %1 for random subsets of %2 of the %3 members, over the one that ranks best in "
                             "hindsight. Wilcoxon's test"),
                          measure.name, analysis.classifiers[analysis.subsets.front()].members.size(),
                          analysis.declared.memberCount());
    return chart;
}

Chart scoreAgainstTimeChart(const Analysis& analysis, Metric metric)
{
    const std::vector<int> classifiers = headlineClassifiers(analysis);
    const ScoreTable table = analysis.table(classifiers, metric);
    Chart chart{.title = tr("What does a better score cost?"),
                .subtitle = tr("Means over datasets. An ensemble's time includes cross-validating its members")};
    Panel panel{.y = table.measure.scoreAxis(table.measure.name)};
    std::vector<double> times;
    for (int k = 0; k < table.columnCount(); ++k) {
        const double seconds = mean(secondsByDataset(analysis, classifiers[k]));
        if (!(seconds > 0))
            continue;
        const ScoreColumn& column = table.columns[k];
        const double score = mean(column.scores);
        const bool isEnsemble = k < std::ssize(analysis.ensembles);
        const QString tip = fill(tr("%1\n%2 in %3 s"), column.name, table.measure.text(score), secondsText(seconds));
        const Point point{float(std::log10(seconds)), float(score), column.ink, 5.5F};
        panel.marks.emplace_back(Points{isEnsemble ? QString() : column.name, {point}, [tip](int) { return tip; }});
        if (isEnsemble)
            panel.marks.emplace_back(Note{point.x - 0.03, score, column.name, column.ink, Qt::AlignLeft});
        times.push_back(seconds);
    }
    if (times.empty())
        return {.title = chart.title, .message = tr("The prediction files record no times.")};
    panel.x = logAxis(tr("Seconds for one resample"), std::ranges::min(times), std::ranges::max(times));
    chart.panels = {panel};
    return chart;
}

TextTable summaryTable(const Analysis& analysis)
{
    TextTable table{{tr("Classifier")}};
    for (const Metric metric : AllMetrics)
        table.header << metricName(metric);
    for (const int classifier : namedClassifiers(analysis)) {
        QStringList& row = table.rows.emplace_back(QStringList{analysis.classifiers[classifier].name});
        for (const Metric metric : AllMetrics)
            row << fixedNumber(mean(analysis.table({classifier}, metric).columns[0].scores), 4);
    }
    return table;
}

TextTable timingTable(const Analysis& analysis)
{
    TextTable table{{tr("Classifier"), tr("Mean seconds"), tr("Median seconds")}};
    for (const int classifier : headlineClassifiers(analysis)) {
        const std::vector<double> seconds = secondsByDataset(analysis, classifier);
        table.rows.push_back(
            {analysis.classifiers[classifier].name, secondsText(mean(seconds)), secondsText(median(seconds))});
    }
    return table;
}

TextTable datasetsTable(const Analysis& analysis)
{
    TextTable table{{tr("Dataset"), tr("Rows"), tr("Training rows"), tr("Features"), tr("Classes"), tr("Resamples")}};
    for (const auto& [entry, traits, resampleScores] : analysis.datasets)
        table.rows.push_back({entry.name, asText(traits.rows), asText(traits.trainRows),
                              traits.features > 0 ? asText(traits.features) : QString(), asText(traits.classes),
                              asText(resampleScores.size())});
    return table;
}

} // namespace cawpe
