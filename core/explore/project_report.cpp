#include "core/explore/project_report.h"

#include "core/combiners/alpha.h"
#include "core/evaluation/scores.h"
#include "core/explore/chart_list.h"
#include "core/explore/summary.h"
#include "core/support/text.h"
#include "core/support/version.h"

namespace cawpe {
namespace {

QString combinationSentence(const CombinerChoice& combinerChoice)
{
    if (!combinerChoice.handWeights.empty())
        return tr("Their probabilities were averaged with weights set by hand after seeing the test scores, so the "
                  "scores below are not an honest estimate.");
    if (combinerChoice.followsAlpha()) {
        return fill(tr("They were combined by CAWPE (Large, Lines and Bagnall 2019), which averages the members' "
                       "probabilities, each weighted by its "
                       "cross-validated accuracy on the training rows to the power alpha = %1."),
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

/// The command reads both files in one way.
bool readsAlike(const Project& project)
{
    return !project.test.table || project.test.options == project.source.options;
}

TextTable settingsTable(const Project& project, const View& view)
{
    TextTable table{{tr("Setting"), tr("Value")},
                    {{tr("Test"), view.set.plan->description()},
                     {tr("Combiner"), view.combinerChoice.name()},
                     {tr("Alpha"), alphaText(view.combinerChoice.alpha)}}};
    if (project.source.table)
        table.rows.push_back({tr("Seed"), QString::number(project.experiment.seed)});
    for (const Member& member : view.set.members)
        table.rows.push_back({member.name, member.recipe.id.isEmpty() ? tr("predictions made by another tool")
                                                                      : member.recipe.toText()});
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
        if (Chart chart = spec.costly ? Chart() : buildChart(spec, view); !chart.panels.empty())
            charts.blocks.emplace_back(Report::Figure{.id = spec.id, .chart = chart, .height = heightFor(chart)});
    }
    return charts;
}

QString methodsParagraph(const Experiment& experiment, const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const Plan& plan = outcome->plan();
    const Interval ensemble = accuracyInterval(plan, outcome->decided);
    const Interval gain = accuracyDifference(plan, outcome->decided, outcome->bestDecided).interval;
    QStringList sentences{fill(tr("We predicted %1 in %2 (%3) with %4."), view.data->target, view.data->name,
                               dataSummary(*view.data), listed(view.memberNames(), 20)),
                          combinationSentence(view.combinerChoice), protocolSentence(experiment, plan),
                          fill(tr("The ensemble's accuracy was %1 (95% interval %2 to %3, %4), against %5 for the best "
                                  "member as chosen on training rows (a difference of %6 points, "
                                  "95% interval %7 to %8) and %9 for always answering the commonest class."),
                               percent(ensemble.value), percent(ensemble.low), percent(ensemble.high),
                               plan.casesAreDistinct() ? tr("Wilson") : tr("Nadeau and Bengio's corrected t"),
                               percent(accuracy(plan.caseLabels(), outcome->bestDecided)), signedPoints(gain.value),
                               signedPoints(gain.low), signedPoints(gain.high), percent(commonestClassAccuracy(plan)))};
    if (experiment.tunedOnTest)
        sentences << tr(
            "Alpha, the members or the combiner were chosen after seeing test scores, which flatters those scores.");
    sentences << fill(tr("The analysis used CAWPE Workbench %1."), version());
    return sentences.join(' ');
}

Report projectReport(const Project& project, const Prepared& prepared, const View& view)
{
    TextTable scores = scoreTable(view);
    if (view.pinned)
        scores.rows.pop_back(); // It may be of other data.
    scores.header = {scores.header[0], tr("Accuracy"),   tr("95% interval"), tr("Balanced"),
                     tr("AUC"),        tr("NLL (bits)"), tr("Training"),     tr("Weight")};
    QStringList data{fill(tr("%1. The target is %2, with the classes %3."), dataSummary(*view.data), view.data->target,
                          listed(view.data->classes, 20))};
    for (const Notice& notice : prepared.notices)
        data << notice.text;
    Report report{fill(tr("An ensemble on %1"), view.data->name),
                  {Report::Heading{tr("Data")}, Report::Paragraph{data.join('\n')}, Report::Heading{tr("Settings")},
                   Report::Table{settingsTable(project, view)}, Report::Heading{tr("Scores on held-out rows")},
                   Report::Table{scores}}};
    if (project.experiment.tunedOnTest)
        report.blocks.emplace_back(Report::Paragraph{flatteryNote(view)});
    report.blocks.insert(report.blocks.end(), {Report::Heading{tr("Methods")},
                                               Report::Paragraph{methodsParagraph(project.experiment, view)}});
    if (!project.source.path.isEmpty() && readsAlike(project))
        report.blocks.emplace_back(Report::Paragraph{evaluateCommandLine(project), Report::Paragraph::Monospaced});
    report.blocks.emplace_back(Report::Heading{tr("Charts")});
    for (const Report::Figure& figure : allCharts(view).all<Report::Figure>()) {
        // With no threshold to set, that chart is the confusion matrix again.
        if (figure.id != "threshold" || view.data->classCount() == 2)
            report.blocks.emplace_back(figure);
    }
    return report;
}

QString evaluateCommandLine(const Project& project)
{
    if (project.source.path.isEmpty())
        throw Error(tr("This data has no file for a command to read. Save it as a project, which `cawpe export` and "
                       "`cawpe predict` can use."));
    if (!readsAlike(project))
        throw Error(tr("The data and its test file are read in different ways, and the command reads both in one. Save "
                       "the work as a project, which `cawpe export` and `cawpe predict` can use."));
    const Experiment& experiment = project.experiment;
    QStringList members;
    for (const MemberChoice& choice : experiment.members) {
        if (choice.ticked)
            members << choice.recipe.toText();
    }
    QStringList words =
        QStringList{"cawpe", "evaluate", project.source.path} + commandWords(project.source.options, project.roles);
    words << "--members" << members.join(',') << "--alpha" << exactNumber(experiment.alpha);
    if (experiment.combiner.id != "cawpe")
        words << "--combiners" << experiment.combiner.toText();
    if (project.test.table)
        words << "--test" << project.test.path;
    if (experiment.protocol)
        words << (experiment.protocol->kind == Protocol::Kind::Resamples ? "--resamples" : "--folds")
              << QString::number(experiment.protocol->count);
    words << "--seed" << QString::number(experiment.seed);
    std::ranges::transform(words, words.begin(), shellQuoted);
    return words.join(' ');
}

} // namespace cawpe
