#include "core/explore/figures/split_charts.h"

#include "core/data/guesses/time_order.h"
#include "core/evaluation/learning_curve.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostSplitsShown = 12;
constexpr int MostRowsShown = 600;
constexpr std::size_t MostChoices = 100;

enum Use { Unused, Trains, Tests };

/// In time order, or group by group, or as in the file.
std::vector<int> rowsInOrder(const Dataset& data)
{
    std::vector<int> rows = indices(data.rowCount());
    if (const std::vector<int>& keys = data.facts.times.empty() ? data.facts.groups : data.facts.times; !keys.empty())
        std::ranges::stable_sort(rows, {}, [&](int row) { return keys[row]; });
    return rows;
}

Chart splitsChart(const View& view)
{
    if (!view.set.plan)
        throw NotApplicable(view.emptyMessage);
    const Plan& plan = *view.set.plan;
    const Dataset& data = plan.data();
    const std::vector<int> rows = rowsInOrder(data);
    const int shown = std::min(plan.splitCount(), MostSplitsShown);
    Raster raster{.left = 0,
                  .right = double(data.rowCount()),
                  .bottom = -0.5,
                  .top = shown - 0.5,
                  .columns = std::min(data.rowCount(), MostRowsShown),
                  .rows = shown,
                  .inks = {{Ink::Muted}, {Ink::Muted}, {Ink::Accent}},
                  .inkNames = {tr("Not used"), tr("Trains"), tr("Is tested")},
                  .smooth = false};
    const QString order = !data.facts.times.empty()    ? tr("Rows, in time order")
                          : !data.facts.groups.empty() ? tr("Rows, group by group")
                                                       : tr("Rows, as in the file");
    Panel panel{.x = {.title = order, .format = Axis::Integer, .min = 0, .max = raster.right}};
    constexpr float Strengths[]{0, 0.3F, 1};
    for (int index = 0; index < shown; ++index) {
        const Split& split = plan.splits()[index];
        panel.y.categories << fill(plan.isCrossValidation() ? tr("Fold %1") : tr("Split %1"), index + 1);
        for (int column = 0; column < raster.columns; ++column) {
            const int row = rows[qint64(column) * data.rowCount() / raster.columns];
            const Use use = std::ranges::binary_search(split.test, row)    ? Tests
                            : std::ranges::binary_search(split.train, row) ? Trains
                                                                           : Unused;
            raster.inkOf.push_back(use);
            raster.strength.push_back(Strengths[use]);
        }
    }
    panel.marks = {raster};
    const QString subtitle = fill(tr("Tested by %1"), plan.description());
    return {.subtitle = shown < plan.splitCount()
                            ? fill(tr("%1. The first %2 of %3 splits"), subtitle, shown, plan.splitCount())
                            : subtitle,
            .panels = {panel},
            .legend = {{.name = raster.inkNames[Trains], .ink = raster.inks[Trains].faded(Strengths[Trains])},
                       {.name = raster.inkNames[Tests], .ink = raster.inks[Tests]}}};
}

PlanPtr withoutFacts(const Plan& plan, std::uint64_t seed)
{
    Dataset data = plan.data();
    data.facts = {};
    const bool leavesOneOut = plan.protocol().kind == Protocol::Kind::LeaveOneOut;
    return Plan::make(std::make_shared<const Dataset>(std::move(data)), leavesOneOut ? Protocol() : plan.protocol(),
                      seed);
}

} // namespace

std::vector<ChartSpec> splitCharts()
{
    return {{"splits", tr("Which rows train, and which are tested?"), tr("Training and test rows of each split"),
             splitsChart}};
}

std::vector<SplitChoice> splitChoices(const Prepared& prepared)
{
    using enum SplitChoice::Kind;
    std::vector<SplitChoice> choices{{.kind = Auto}, {.kind = Random}, {.kind = Time}};
    const auto isWhole = [](double value) { return std::isnan(value) || value == std::floor(value); };
    for (const auto& [cells, role] : prepared.columns) {
        if (role == Role::Target || choices.size() >= MostChoices)
            continue;
        if (isTimeLike(*cells))
            choices.push_back({.kind = Time, .column = cells->name()});
        if (std::ranges::all_of(cells->cells().values, isWhole))
            choices.push_back({.kind = Group, .column = cells->name()});
    }
    std::stable_partition(choices.begin(), choices.end(),
                          [](const SplitChoice& choice) { return choice.kind != Group; });
    return choices;
}

double scoreWithout(const Outcome& outcome, const std::vector<int>& rows)
{
    Split split = outcome.plan().splits().front();
    std::vector<int> cases = indices(int(split.test.size()));
    std::erase_if(cases, [&](int index) { return std::ranges::binary_search(rows, split.test[index]); });
    if (cases.empty())
        return NAN;
    std::vector<int> decided;
    split.test.clear();
    for (const int index : cases) {
        split.test.push_back(outcome.plan().caseRows()[index]);
        decided.push_back(outcome.decided[index]);
    }
    const Plan rest(outcome.plan().sharedData(), {.kind = Protocol::Kind::Resamples, .count = 1}, {split});
    return Scorer(rest, outcome.set.goal).score(outcome.set.goal.metric, {pickRows(outcome.cases, cases), decided});
}

QString scoreWithoutSentence(const Outcome& outcome, const std::vector<int>& rows)
{
    const Metric metric = outcome.set.goal.metric;
    const double score = scoreWithout(outcome, rows);
    if (std::ssize(rows) >= outcome.plan().caseCount(0))
        return fill(tr("All %1 test rows repeat training rows or subjects, so the score says nothing about new ones."),
                    groupedNumber(std::ssize(rows)));
    return fill(tr("%1 training rows or subjects. Without them, %2 is %3."),
                counted(std::ssize(rows), tr("%1 test row repeats"), tr("%1 test rows repeat")), metricNoun(metric),
                formatScore(metric, score));
}

double randomSplitScore(const View& view, std::uint64_t seed)
{
    view.requireModels();
    PredictionSet set = view.set;
    set.plan = *view.queries->get(
        {view.secondsFor(100)},
        [](const Progress&, const PlanPtr& plan, std::uint64_t from) { return withoutFacts(*plan, from); },
        view.set.plan, seed);
    for (Member& member : set.members) {
        const auto found = view.queries->find(
            {1 + member.predictions->seconds, member.id},
            [](const Progress& progress, const PlanPtr& plan, const Recipe& recipe, JobPool* pool) {
                return runUnderEach({plan}, recipe, *pool, progress).front();
            },
            set.plan, member.recipe, view.queries->pool());
        member.predictions = found ? *found : nullptr;
    }
    if (std::ranges::any_of(set.members, [](const Member& member) { return !member.predictions; }))
        throw Pending();
    return *view.queries->get(
        {view.combinerChoice.weighting() ? 0 : 1.0},
        [](const Progress& progress, const PredictionSet& members, const CombinerChoice& choice) {
            const Outcome outcome = Outcome::of(members, choice, progress.stopToken());
            return Scorer(*members.plan, members.goal).score(members.goal.metric, outcome.answers());
        },
        set, view.combinerChoice);
}

} // namespace cawpe
