#include "core/explore/project_report.h"

#include "core/evaluation/options/run_options.h"
#include "core/explore/figures/chart_list.h"
#include "core/explore/summary.h"
#include "core/support/text.h"
#include "core/support/version.h"

namespace cawpe {
namespace {

QString combinationSentence(const CombinerChoice& combinerChoice, Metric metric)
{
    if (!combinerChoice.handWeights.empty())
        return tr("Their probabilities were averaged with weights set by hand after seeing the test scores, so the "
                  "scores below are not an honest estimate.");
    if (combinerChoice.followsAlpha()) {
        return fill(tr("They were combined by CAWPE (Large, Lines and Bagnall 2019), which averages the members' "
                       "probabilities, each weighted by its "
                       "cross-validated %1 on the training rows to the power alpha = %2."),
                    metric == Metric::Cost  ? tr("share of the greatest possible cost avoided")
                    : metric == Metric::Nll ? tr("2^−NLL")
                                            : metricNoun(metric),
                    alphaText(combinerChoice.alpha));
    }
    return fill(tr("They were combined by %1 (%2), which learned only from the members' cross-validated predictions on "
                   "the training rows."),
                combinerChoice.name(), combinerChoice.combiner.toText());
}

QString protocolSentence(const Experiment& experiment, const Plan& plan)
{
    if (plan.data().features.empty())
        return fill(tr("Performance was estimated by %1, from predictions that other tools made."), plan.description());
    return fill(tr("Performance was estimated by %1 (seed %2). Imputation, scaling, tuning and weights were fitted "
                   "within each split's training rows."),
                plan.description(), experiment.seed);
}

QString scoreSentence(const View& view)
{
    const Metric metric = view.set.goal.metric;
    const OutcomePtr outcome = view.outcome();
    const OutcomePtr best = view.bestMember();
    const Scorer scorer = view.scorer();
    const Interval score = scorer.interval(metric, outcome->answers());
    const Interval gain = scorer.difference(metric, outcome->answers(), best->answers()).interval;
    const QString method = !outcome->plan().casesAreDistinct() ? tr("Nadeau and Bengio's corrected t")
                           : !unitsOf(outcome->plan()).empty() ? tr("cluster-robust")
                           : metric == Metric::Accuracy        ? tr("Wilson")
                                                               : tr("delta method");
    const QString difference =
        formatDifference(metric, gain.value) + (isPercentage(metric) ? tr(" points") : QString());
    return fill(tr("The ensemble's %1 was %2 (95% interval %3 to %4, %5), "), metricNoun(metric),
                formatScore(metric, score.value), formatScore(metric, score.low), formatScore(metric, score.high),
                method) +
           fill(tr("against %1 for the best member as chosen on training rows (a difference of %2, 95% interval %3 to "
                   "%4) and %5 for %6."),
                formatScore(metric, scorer.score(metric, best->answers())), difference,
                formatDifference(metric, gain.low), formatDifference(metric, gain.high),
                formatScore(metric, scorer.baseline(metric)),
                metric == Metric::Accuracy ? tr("always answering the commonest class")
                                           : tr("saying the same about every row"));
}

QString findings(const View& view)
{
    QStringList sentences{scoreSentence(view)};
    const std::vector<double> weights = view.outcome()->meanWeights();
    if (weights.size() > 1 && std::ranges::max(weights) > std::ranges::min(weights)) {
        const auto [least, most] = std::ranges::minmax_element(weights);
        sentences << fill(tr("%1 had the most weight (%2), and %3 the least (%4)."),
                          view.set.members[most - weights.begin()].name, percent(*most),
                          view.set.members[least - weights.begin()].name, percent(*least));
    }
    return sentences.join(' ');
}

/// Whether the chart adds nothing to a report: it repeats another, or is about a row that nobody chose.
bool isNeedless(const QString& id, const View& view)
{
    const bool isOfOneRow = id.startsWith("row-") || id == "probabilities" || id == "neighbours";
    return (id == "threshold" && view.data->classCount() != 2) || (isOfOneRow && view.options.chosenCase < 0);
}

/// The command reads both files in one way.
bool readsAlike(const RunSpec& spec)
{
    return !spec.test.table || spec.test.options == spec.source.options;
}

TextTable settingsTable(const RunSpec& spec, const View& view)
{
    TextTable table{{tr("Setting"), tr("Value")},
                    {{tr("Test"), view.set.plan->description()},
                     {tr("Goal"), metricName(view.set.goal.metric)},
                     {tr("Combiner"), view.combinerChoice.name()},
                     {tr("Alpha"), alphaText(view.combinerChoice.alpha)}}};
    for (int label = 0; label < view.data->classCount() && view.set.goal.metric == Metric::Cost; ++label)
        table.rows.push_back(
            {fill(tr("Cost of missing %1"), view.data->classes[label]), roundedNumber(view.set.goal.cost(label))});
    if (spec.source.table)
        table.rows.push_back({tr("Seed"), QString::number(spec.experiment.seed)});
    for (const Member& member : view.set.members)
        table.rows.push_back(
            {member.name, member.isImported() ? tr("predictions made by another tool") : member.recipe.toText()});
    return table;
}

/// A chart with many named rows needs the room for them.
double heightFor(const Chart& chart)
{
    const auto rows = double(chart.panels.front().y.categories.size());
    return std::clamp(0.2 + 0.022 * rows, chart.panels.size() > 1 ? 0.66 : 0.44, 1.0);
}

} // namespace

Report allCharts(const View& view)
{
    Report charts;
    for (const ChartSpec& spec : chartSpecs()) {
        if (spec.waitsToBeAsked(view))
            continue;
        const Answer<Chart> chart = askChart(spec, view);
        if (chart.value)
            charts.blocks.emplace_back(
                Report::Figure{.id = spec.id, .chart = *chart.value, .height = heightFor(*chart.value)});
        else if (chart.state == AnswerState::Failed)
            charts.blocks.emplace_back(
                Report::Paragraph{fill(tr("The chart “%1” could not be drawn. %2"), spec.title, chart.message)});
    }
    return charts;
}

void throwFailedCharts(const Report& charts)
{
    QStringList failures;
    for (const Report::Paragraph& failure : charts.all<Report::Paragraph>())
        failures << failure.text;
    if (!failures.isEmpty())
        throw Error(failures.join('\n'));
}

QString methodsParagraph(const Experiment& experiment, const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const Plan& plan = outcome->plan();
    QStringList sentences{fill(tr("We predicted %1 in %2 (%3) with %4."), view.data->target, view.data->name,
                               dataSummary(*view.data), listed(view.memberNames(), 20)),
                          combinationSentence(view.combinerChoice, view.set.goal.metric),
                          protocolSentence(experiment, plan), scoreSentence(view)};
    if (!outcome->combiners.front().rule.isMostProbable())
        sentences.insert(2, ruleSentence(*outcome));
    if (experiment.tunedOnTest)
        sentences << tr("Alpha, the members, the combiner or the threshold were chosen after seeing test scores, which "
                        "flatters those scores.");
    sentences << fill(tr("The analysis used CAWPE Workbench %1."), version());
    return sentences.join(' ');
}

Report projectReport(const RunSpec& spec, const Prepared& prepared, const View& view)
{
    TextTable scores = scoreTable(view);
    scores.header = scores.header.first(scores.header.indexOf(tr("Seconds")))
                        .replaceInStrings(metricName(Metric::BalancedAccuracy), tr("Balanced"))
                        .replaceInStrings(tr("On training rows"), tr("Training"));
    QStringList data{fill(tr("%1. The target is %2, with the classes %3."), dataSummary(*view.data), view.data->target,
                          listed(view.data->classes, 20))};
    for (const Notice& notice : prepared.notices)
        data << notice.text;
    Report report{fill(tr("An ensemble on %1"), view.data->name),
                  {Report::Heading{tr("Findings")}, Report::Paragraph{findings(view)}, Report::Heading{tr("Data")},
                   Report::Paragraph{data.join('\n')}, Report::Heading{tr("Settings")},
                   Report::Table{settingsTable(spec, view)}, Report::Heading{tr("Scores on held-out rows")},
                   Report::Table{scores}, Report::Table{detailedScores(view)}}};
    if (spec.experiment.tunedOnTest)
        report.blocks.emplace_back(Report::Paragraph{flatteryNote(view)});
    report.blocks.insert(report.blocks.end(),
                         {Report::Heading{tr("Methods")}, Report::Paragraph{methodsParagraph(spec.experiment, view)}});
    if (!spec.source.path.isEmpty() && readsAlike(spec))
        report.blocks.emplace_back(Report::Paragraph{evaluateCommandLine(spec), Report::Paragraph::Monospaced});
    report.blocks.emplace_back(Report::Heading{tr("Charts")});
    for (const Report::Block& block : allCharts(view).blocks) {
        const auto* figure = std::get_if<Report::Figure>(&block);
        if (!figure || !isNeedless(figure->id, view))
            report.blocks.push_back(block);
    }
    return report;
}

QString evaluateCommandLine(const RunSpec& spec)
{
    if (spec.source.path.isEmpty())
        throw Error(tr("This data has no file for a command to read. Save it as a project, which `cawpe export` and "
                       "`cawpe predict` can use."));
    if (!readsAlike(spec))
        throw Error(tr("The data and its test file are read in different ways, and the command reads both in one. Save "
                       "the work as a project, which `cawpe export` and `cawpe predict` can use."));
    const Experiment& experiment = spec.experiment;
    QStringList members;
    for (const MemberChoice& choice : experiment.members) {
        if (choice.ticked)
            members << choice.recipe.toText();
    }
    QStringList words = QStringList{"cawpe", "evaluate", spec.source.path} + commandWords(spec);
    words << "--members" << members.join(',') << "--alpha" << exactNumber(experiment.alpha);
    if (experiment.combiner.id != "cawpe")
        words << "--combiners" << experiment.combiner.toText();
    if (spec.test.table)
        words << "--test" << spec.test.path;
    std::ranges::transform(words, words.begin(), shellQuoted);
    return words.join(' ');
}

} // namespace cawpe
