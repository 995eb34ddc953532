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

std::vector<double> known(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return values;
}

/// False if it has a member whose files record no time.
bool isFullyTimed(const Analysis& analysis, int classifier)
{
    return std::ranges::all_of(analysis.classifiers[classifier].members, [&](int member) {
        return analysis.secondsTable({member}).complete().datasetCount() > 0;
    });
}

QString secondsText(double seconds)
{
    return seconds >= 0.01 ? roundedNumber(seconds, 3) : fixedNumber(seconds, 4);
}

TestedGain subsetGain(const Analysis& analysis, int index, Metric metric)
{
    const Classifier& subset = analysis.classifiers[index];
    const int best = subset.members[compare(analysis.table(subset.members, metric)).order.front()];
    const ScoreTable pair = analysis.table({index, best}, metric);
    const double gain = mean(gains(pair, 0, 1));
    return {fill(tr("CAWPE over %1\n%2 against %3"), subset.name, pair.measure.gainText(gain), pair.columns[1].name),
            gain, wilcoxonTest(pair.columns[0].scores, pair.columns[1].scores).p};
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
    std::vector<TestedGain> tested;
    for (const int subset : analysis.subsets) {
        if (analysis.table({subset}, metric).datasetCount() > 0)
            tested.push_back(subsetGain(analysis, subset, metric));
    }
    if (tested.empty())
        return {.title = title, .message = tr("This needs a study with at least three members and one subset.")};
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
    const ScoreTable allSeconds = analysis.secondsTable(classifiers);
    Chart chart{.title = tr("What does a better score cost?"),
                .subtitle = fill(tr("Means over %1. An ensemble's time includes cross-validating its members"),
                                 counted(table.datasetCount(), tr("%1 dataset"), tr("%1 datasets")))};
    Panel panel{.y = table.measure.scoreAxis(table.measure.name)};
    std::vector<double> times;
    QStringList untimed;
    for (int k = 0; k < table.columnCount(); ++k) {
        const double seconds = mean(known(allSeconds.columns[k].scores));
        if (!(seconds > 0) || table.datasetCount() == 0) {
            untimed << table.columns[k].name;
            continue;
        }
        const ScoreColumn& column = table.columns[k];
        const double score = mean(column.scores);
        const bool isEnsemble = !analysis.classifiers[classifiers[k]].combiner.id.isEmpty();
        const QString label =
            isFullyTimed(analysis, classifiers[k]) ? column.name : fill(tr("%1 (at least)"), column.name);
        const QString tip = fill(tr("%1\n%2 in %3 s"), column.name, table.measure.text(score), secondsText(seconds));
        const Point point{float(std::log10(seconds)), float(score), column.ink, 5.5F};
        panel.marks.emplace_back(Points{isEnsemble ? QString() : column.name, {point}, [tip](int) { return tip; }});
        if (isEnsemble)
            panel.marks.emplace_back(Note{point.x - 0.03, score, label, column.ink, Qt::AlignLeft});
        times.push_back(seconds);
    }
    if (times.empty())
        return {.title = chart.title, .message = tr("The prediction files record no times.")};
    if (!untimed.isEmpty())
        chart.subtitle += fill(tr(". No time is recorded for %1"), listed(untimed));
    panel.x = logAxis(tr("Seconds for one resample"), std::ranges::min(times), std::ranges::max(times));
    chart.panels = {panel};
    return chart;
}

TextTable summaryTable(const Analysis& analysis)
{
    TextTable table{{tr("Classifier")}};
    for (const Metric metric : analysis.metrics)
        table.header << metricName(metric);
    const std::vector<int> classifiers = namedClassifiers(analysis);
    const auto resamplesOf = [&](int classifier) { return analysis.resampleCount(classifier); };
    const int most = resamplesOf(std::ranges::max(classifiers, {}, resamplesOf));
    // Means over different resamples cannot be compared, and the reader must see which those are.
    const bool areUneven = resamplesOf(std::ranges::min(classifiers, {}, resamplesOf)) < most;
    if (areUneven)
        table.header << tr("Resamples");
    for (const int classifier : classifiers)
        table.rows.push_back({analysis.classifiers[classifier].name});
    for (int column = 1; const Metric metric : analysis.metrics) {
        std::vector<double> merits;
        for (int row = 0; row < std::ssize(classifiers); ++row) {
            const ScoreTable scores = analysis.table({classifiers[row]}, metric);
            const std::vector<double>& values = scores.columns[0].scores;
            table.rows[row] << fixedNumber(mean(values), 4);
            merits.push_back(scores.measure.merit(mean(values)));
            if (values.size() > 1)
                table.annotations[{row, column}].spread = fixedNumber(standardDeviation(values), 4);
        }
        table.markBestInColumn(column++, merits);
    }
    for (int row = 0; areUneven && row < std::ssize(classifiers); ++row)
        table.rows[row] << fill(tr("%1 of %2"), resamplesOf(classifiers[row]), most);
    table.spreadNote = tr("Each score is the mean ± the standard deviation over the datasets.");
    return table;
}

TextTable timingTable(const Analysis& analysis)
{
    TextTable table{{tr("Classifier"), tr("Mean seconds"), tr("Median seconds")}};
    for (const int classifier : headlineClassifiers(analysis)) {
        if (const std::vector<double> seconds = known(analysis.secondsTable({classifier}).columns[0].scores);
            mean(seconds) > 0)
            table.rows.push_back(
                {analysis.classifiers[classifier].name, secondsText(mean(seconds)), secondsText(median(seconds))});
    }
    return table;
}

TextTable datasetsTable(const Analysis& analysis)
{
    TextTable table{{tr("Dataset"), tr("Rows"), tr("Training rows"), tr("Features"), tr("Classes"), tr("Resamples")}};
    const auto ifKnown = [](int count) { return count > 0 ? asText(count) : QString(); };
    for (const auto& [entry, traits, resampleScores] : analysis.datasets)
        table.rows.push_back({entry.name, ifKnown(traits.rows), ifKnown(traits.trainRows), ifKnown(traits.features),
                              asText(traits.classes), asText(resampleScores.size())});
    return table;
}

} // namespace cawpe
