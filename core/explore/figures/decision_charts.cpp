#include "core/explore/figures/decision_charts.h"

#include "core/explore/confusion.h"
#include "core/metrics/curves.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

Chart thresholdCurveChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    if (view.data->classCount() != 2)
        throw NotApplicable(tr("A threshold decides between two classes."));
    const Goal& goal = view.set.goal;
    const Metric metric = countsAnswers(goal.metric) ? goal.metric : Metric::Accuracy;
    const Curve curve = scoreByThreshold(metric, {outcome->plan().caseLabels(), outcome->cases}, goal);
    const double best = bestThreshold(curve, metric);
    const double bestScore = curve.y[std::ranges::lower_bound(curve.x, best) - curve.x.begin()];
    const Points hindsight{
        .name = fill(tr("Best in hindsight: %1 at %2"), formatScore(metric, bestScore), percent(best)),
        .points = {{.x = float(best), .y = float(bestScore), .ink = {Ink::Good}, .size = 5, .ringed = true}}};
    const Rule inUse{
        .vertical = true, .value = outcome->meanThreshold(), .ink = {Ink::Accent}, .dashed = false, .handle = true};
    const QString score = formatScore(metric, view.scorer().score(metric, outcome->answers()));
    return {.title = metric == Metric::Cost ? tr("What does each threshold cost?") : QString(),
            .subtitle = tr("On held-out rows. Picking a threshold here flatters the score"),
            .panels = {{.x = shareAxis(fill(tr("Threshold for %1"), view.data->classes[goal.positive])),
                        .y = metricAxis(metric),
                        .marks = {Line{.x = curve.x, .y = curve.y}, hindsight, inUse}}},
            .legend = {{fill(tr("In use: %1 at %2"), score, percent(inUse.value)), inUse.ink, LegendEntry::Stroke}}};
}

Chart answersChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const Panel matrix = confusionPanel(view, outcome->decided);
    if (view.data->classCount() != 2)
        return {.title = tr("Which classes are confused?"), .panels = {matrix}};
    const Metric metric = countsAnswers(view.set.goal.metric) ? view.set.goal.metric : Metric::Accuracy;
    return {.subtitle = fill(tr("Answering %1 above %2: %3 %4"), view.data->classes[view.set.goal.positive],
                             percent(outcome->meanThreshold()), metricNoun(metric),
                             formatScore(metric, view.scorer().score(metric, outcome->answers()))),
            .panels = {matrix}};
}

} // namespace

std::vector<ChartSpec> decisionCharts()
{
    return {{"threshold-curve", tr("How does each threshold score?"),
             tr("Held-out score against the decision threshold"), thresholdCurveChart},
            {"threshold", tr("What does the threshold trade?"),
             tr("Confusion matrix of the ensemble under its decision rule"), answersChart}};
}

} // namespace cawpe
