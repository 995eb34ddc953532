#include "core/explore/figures/learning_chart.h"

#include "core/evaluation/learning_curve.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using PlansPtr = std::shared_ptr<const std::vector<PlanPtr>>;

/// `runs` is [member][plan].
std::vector<Mark> learningMarks(const Outcome& whole, const std::vector<PlanPtr>& plans,
                                const std::vector<std::shared_ptr<const std::vector<PredictionsPtr>>>& runs,
                                const std::stop_token& stop)
{
    Line ensemble{.name = whole.choice.name(), .markers = true};
    Line best{.name = tr("Best member"), .ink = {Ink::Muted}, .markers = true};
    Band band{tr("95% interval"), Ink{Ink::Accent}.faded(0.14F)};
    const Metric metric = whole.set.goal.metric;
    const Scorer scorer(whole.plan(), whole.set.goal);
    const auto add = [&](const Outcome& outcome) {
        const Interval interval = scorer.interval(metric, outcome.answers());
        band.x.push_back(outcome.plan().meanTrainRowCount());
        band.low.push_back(interval.low);
        band.high.push_back(interval.high);
        ensemble.y.push_back(interval.value);
        best.y.push_back(scorer.score(metric, Outcome::of(outcome.set, {.alpha = InfiniteAlpha}).answers()));
    };
    for (std::size_t step = 0; step < plans.size(); ++step) {
        PredictionSet set = whole.set;
        set.plan = plans[step];
        for (int j = 0; j < set.memberCount(); ++j)
            set.members[j].predictions = (*runs[j])[step];
        add(Outcome::of(set, whole.choice, stop));
    }
    add(whole);
    ensemble.x = best.x = band.x;
    return {band, best, ensemble};
}

Chart learningCurveChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const PlansPtr shrunk = view.queries->get(
        {view.secondsFor(100)},
        [](const Progress&, const PlanPtr& plan) {
            std::vector<PlanPtr> plans;
            for (const double share : LearningShares)
                plans.push_back(shrunkPlan(*plan, share));
            return plans;
        },
        view.set.plan);
    const auto members =
        view.forEachMember([](const Progress& progress, const Member& member, JobPool* pool,
                              const PlansPtr& plans) { return runUnderEach(*plans, member.recipe, *pool, progress); },
                           shrunk);
    const auto marks = view.queries->get(
        {view.combinerChoice.weighting() ? view.secondsFor(4) : 5},
        [](const Progress& progress, const OutcomePtr& whole, const PlansPtr& plans, const auto& runs) {
            return learningMarks(*whole, *plans, runs, progress.stopToken());
        },
        outcome, shrunk, members);
    Axis scores = metricAxis(view.set.goal.metric);
    scores.leastSpan = 0.1;
    return {
        .panels = {
            {.x = {.title = tr("Training rows"), .format = Axis::Integer, .min = 0}, .y = scores, .marks = *marks}}};
}

} // namespace

std::vector<ChartSpec> learningCharts()
{
    return {{"learning-curve", tr("Would more rows help?"), tr("Held-out score against the number of training rows"),
             learningCurveChart, always}};
}

} // namespace cawpe
