#include "core/explore/refit_charts.h"

#include "core/evaluation/importance.h"
#include "core/evaluation/learning_curve.h"
#include "core/evaluation/scores.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostFeaturesShown = 12;

/// `work(recipe, progress)` for each member, kept apart so that ticking one reruns none of the others.
template <typename Work>
auto forEachMember(const View& view, const QString& slot, Work work)
{
    view.requireModels();
    std::vector<std::shared_ptr<const std::invoke_result_t<Work, Recipe, Progress>>> results;
    for (const Member& member : view.set.members) {
        results.push_back(view.deferred.find(
            {slot + ' ' + member.id, view.planKey + member.recipe.toText(), 60},
            [work, recipe = member.recipe](const Progress& progress) { return work(recipe, progress); }));
    }
    if (std::ranges::find(results, nullptr) != results.end())
        throw Pending();
    return results;
}

Chart importanceChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const int features = view.data->featureCount();
    if (features > MostFeaturesToPermute)
        throw Error(
            fill(tr("Importance is worked out for at most %1 features."), groupedNumber(MostFeaturesToPermute)));
    const auto permuted = forEachMember(
        view, "permuted",
        [plan = view.set.plan, &pool = view.deferred.pool()](const Recipe& recipe, const Progress& progress) {
            return permutedPredictions(*plan, recipe, pool, progress);
        });
    const auto rows = double(importanceCases(outcome->plan()).size());
    const double seconds =
        view.combinerChoice.weighting()
            ? view.secondsFor(0.5 * features * rows / outcome->plan().caseCount()) + 2e-7 * features * features
            : 2;
    const auto importance =
        view.deferred.get({"importance", view.outcomeKey(), seconds}, [outcome, permuted](const Progress& progress) {
            return permutationImportance(*outcome, permuted, progress.stopToken());
        });

    std::vector<int> order = indices(features);
    std::ranges::stable_sort(order, std::greater(), [&](int feature) { return (*importance)[feature].value; });
    order.resize(std::min(features, MostFeaturesShown));
    Panel panel{.x = {.title = tr("Accuracy lost when shuffled (points)"), .format = Axis::Points, .leastSpan = 0.04}};
    Bars bars{.horizontal = true};
    for (const int feature : order) {
        const Interval loss = (*importance)[feature];
        bars.bars.push_back(
            {double(bars.bars.size()), 0, loss.value, Ink{Ink::Accent}.faded(0.7F), {}, {}, -1, loss.low, loss.high});
        panel.y.categories << view.data->features[feature]->name();
    }
    panel.marks = {bars};
    const QString which = features > MostFeaturesShown
                              ? fill(tr("Top %1 of %2"), MostFeaturesShown, groupedNumber(features))
                              : tr("Every feature");
    return {.subtitle = fill(tr("%1, on %2 held-out rows, with 95% intervals"), which, groupedNumber(qint64(rows))),
            .panels = {panel}};
}

Chart learningCurveChart(const View& view)
{
    const OutcomePtr whole = view.outcome();
    const auto plans = view.deferred.get({"learning-plans", view.planKey, view.secondsFor(100)},
                                         [plan = view.set.plan](const Progress&) {
                                             std::vector<PlanPtr> shrunk;
                                             for (const double share : LearningShares)
                                                 shrunk.push_back(shrunkPlan(*plan, share));
                                             return shrunk;
                                         });
    const auto runs = forEachMember(
        view, "learning", [plans, &pool = view.deferred.pool()](const Recipe& recipe, const Progress& progress) {
            return runUnderEach(*plans, recipe, pool, progress);
        });
    const auto marks = view.deferred.get(
        {"learning-curve", view.outcomeKey(), view.combinerChoice.weighting() ? view.secondsFor(4) : 5},
        [whole, plans, runs](const Progress& progress) {
            Line ensemble{.name = whole->combinerChoice.name(), .markers = true};
            Line best{.name = tr("Best member"), .ink = {Ink::Muted}, .markers = true};
            Band band{tr("95% interval"), Ink{Ink::Accent}.faded(0.14F)};
            const auto add = [&](const Outcome& outcome) {
                const Interval interval = accuracyInterval(whole->plan(), outcome.decided);
                band.x.push_back(double(outcome.plan().splits().front().train.size()));
                band.low.push_back(interval.low);
                band.high.push_back(interval.high);
                ensemble.y.push_back(interval.value);
                best.y.push_back(accuracy(whole->plan().caseLabels(), outcome.bestDecided));
            };
            for (std::size_t step = 0; step < plans->size(); ++step) {
                PredictionSet set{(*plans)[step], whole->set.members};
                for (int j = 0; j < set.memberCount(); ++j)
                    set.members[j].predictions = (*runs[j])[step];
                add(Outcome::of(set, whole->combinerChoice, progress.stopToken()));
            }
            add(*whole);
            ensemble.x = best.x = band.x;
            return std::vector<Mark>{band, best, ensemble};
        });
    return {.panels = {{.x = {.title = tr("Training rows"), .format = Axis::Integer, .min = 0},
                        .y = {.title = tr("Accuracy"), .format = Axis::Percent, .leastSpan = 0.1},
                        .marks = *marks}}};
}

} // namespace

std::vector<ChartSpec> refitCharts()
{
    return {{"importance", tr("Which features matter?"), importanceChart, true},
            {"learning-curve", tr("Would more rows help?"), learningCurveChart, true}};
}

} // namespace cawpe
