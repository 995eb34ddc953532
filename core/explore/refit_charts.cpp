#include "core/explore/refit_charts.h"

#include "core/evaluation/importance.h"
#include "core/evaluation/learning_curve.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostFeaturesShown = 12;

/// The query `work(progress, recipe, pool, input)` for each member, so that ticking one reruns none of the others.
template <typename Work, typename Input>
auto forEachMember(const View& view, Work work, const Input& input)
{
    view.requireModels();
    std::vector<std::shared_ptr<const std::invoke_result_t<Work, Progress, Recipe, JobPool*, Input>>> results;
    for (const Member& member : view.set.members)
        results.push_back(view.queries->find({60, member.id}, work, member.recipe, view.queries->pool(), input));
    if (std::ranges::find(results, nullptr) != results.end())
        throw Pending();
    return results;
}

Chart importanceChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const int features = view.data->featureCount();
    if (features > MostFeaturesToPermute)
        throw NotApplicable(
            fill(tr("Importance is worked out for at most %1 features."), groupedNumber(MostFeaturesToPermute)));
    const auto permuted = forEachMember(
        view,
        [](const Progress& progress, const Recipe& recipe, JobPool* pool, const PlanPtr& plan) {
            return permutedPredictions(*plan, recipe, *pool, progress);
        },
        view.set.plan);
    const auto rows = double(importanceCases(outcome->plan()).size());
    const double seconds =
        view.combinerChoice.weighting()
            ? view.secondsFor(0.5 * features * rows / outcome->plan().caseCount()) + 2e-7 * features * features
            : 2;
    const auto importance = view.queries->get(
        {seconds},
        [](const Progress& progress, const OutcomePtr& whole, const auto& members) {
            return permutationImportance(*whole, members, progress.stopToken());
        },
        outcome, permuted);

    std::vector<int> order = indices(features);
    std::ranges::stable_sort(order, std::greater(), [&](int feature) { return (*importance)[feature].value; });
    order.resize(std::min(features, MostFeaturesShown));
    const Metric metric = view.set.goal.metric;
    Panel panel{.x = differenceAxis(
                    metric, fill(higherIsBetter(metric) ? tr("%1 lost when shuffled") : tr("%1 added when shuffled"),
                                 metricName(metric)))};
    Bars bars{.horizontal = true};
    for (const int feature : order) {
        const Interval loss = (*importance)[feature];
        bars.bars.push_back({.position = double(bars.bars.size()),
                             .from = 0,
                             .to = loss.value,
                             .ink = Ink{Ink::Accent}.faded(0.7F),
                             .low = loss.low,
                             .high = loss.high});
        panel.y.categories << view.data->features[feature]->name();
    }
    panel.marks = {bars};
    const QString which = features > MostFeaturesShown
                              ? fill(tr("Top %1 of %2"), MostFeaturesShown, groupedNumber(features))
                              : tr("Every feature");
    return {.subtitle = fill(tr("%1, on %2 held-out rows, with 95% intervals"), which, groupedNumber(qint64(rows))),
            .panels = {panel}};
}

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
    const auto members = forEachMember(
        view,
        [](const Progress& progress, const Recipe& recipe, JobPool* pool, const PlansPtr& plans) {
            return runUnderEach(*plans, recipe, *pool, progress);
        },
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

std::vector<ChartSpec> refitCharts()
{
    return {{"importance", tr("Which features matter?"), importanceChart, true},
            {"learning-curve", tr("Would more rows help?"), learningCurveChart, true}};
}

} // namespace cawpe
