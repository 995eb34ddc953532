#include "core/explore/figures/feature_charts.h"

#include "core/evaluation/explaining/importance.h"
#include "core/evaluation/explaining/partial_dependence.h"
#include "core/explore/explanation.h"
#include "core/explore/figures/member_charts.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostFeaturesShown = 12;
/// Importance starts by itself if it should take less.
constexpr double QuickSeconds = 5;
/// The share of a chart's height that the data's spread may take.
constexpr double SpreadHeight = 0.16;

std::vector<int> largestFirst(const std::vector<double>& values)
{
    std::vector<int> order = strongestFirst(values);
    order.resize(std::min<std::size_t>(order.size(), MostFeaturesShown));
    return order;
}

QString whichAreShown(std::size_t count)
{
    return count > MostFeaturesShown ? fill(tr("Top %1 of %2"), MostFeaturesShown, groupedNumber(qint64(count)))
                                     : tr("Every feature");
}

Ink featureInk(const View& view, int feature)
{
    return Ink{Ink::Accent}.faded(feature == view.options.effectOf ? 1 : 0.6F);
}

Chart rankingChart(const View& view)
{
    const auto ranking = rankingOf(view);
    Panel panel{.x = {.title = tr("Share of the class's uncertainty removed"),
                      .format = Axis::Percent,
                      .min = 0,
                      .leastSpan = 0.05}};
    Bars bars{.horizontal = true};
    for (const int feature : largestFirst(ranking->shares)) {
        const QString& name = view.data->features[feature]->name();
        bars.bars.push_back({.position = double(bars.bars.size()),
                             .from = 0,
                             .to = ranking->shares[feature],
                             .ink = featureInk(view, feature),
                             .tip = name + '\n' + percent(ranking->shares[feature]),
                             .key = feature});
        panel.y.categories << name;
    }
    panel.marks = {bars, Rule{.vertical = true, .value = ranking->chance}};
    return {.subtitle = fill(tr("%1, with no model. Luck alone reaches the dashed line"),
                             whichAreShown(ranking->shares.size())),
            .panels = {panel}};
}

bool importanceIsSlow(const View& view)
{
    if (view.set.members.empty() || view.set.members.front().isImported())
        return false; // It says at once why there is none.
    double fitting = 0;
    for (const Member& member : view.set.members)
        fitting += member.predictions->permuted.get()
                       ? 0
                       : member.predictions->seconds / (view.set.plan->splitCount() > 1 ? 5 : 10);
    // The outer fits are a fifth of a cross-validation, and predicting takes about a tenth of a fit.
    const double groups = view.data->isSeries ? MostFeaturesShown : view.data->featureCount();
    return fitting * (1 + groups / 10) > QuickSeconds;
}

/// To one member, or to the ensemble if `member` is negative.
Chart importanceTo(const View& view, int member)
{
    const OutcomePtr outcome = view.outcome();
    const auto found =
        view.forEachMember([](const Progress& progress, const Member& asked, JobPool* pool,
                              const PlanPtr& plan) { return permutedPredictions(*plan, asked, *pool, progress); },
                           view.set.plan);
    std::vector<PermutedPtr> permuted;
    for (const auto& ofMember : found)
        permuted.push_back(*ofMember);
    const std::vector<FeatureGroup> groups = featureGroups(*view.data);
    const auto rows = double(importanceCases(outcome->plan()).size());
    const auto count = double(groups.size());
    const double seconds = view.combinerChoice.weighting()
                               ? view.secondsFor(2 * count * rows / outcome->plan().caseCount()) + 2e-7 * count * count
                               : 2;
    const auto measure = [](const Progress& progress, const OutcomePtr& of, const auto& members) {
        return permutationImportance(*of, members, progress.stopToken());
    };
    const bool isOfMember = member >= 0;
    const Member* shown = isOfMember ? &view.set.members[member] : nullptr;
    View alone = view;
    alone.set = isOfMember ? view.set.withMembers(std::array{member}) : view.set;
    const auto importance = view.queries->get({seconds, isOfMember ? "member" : ""}, measure,
                                              isOfMember ? alone.findOutcome({}, "alone") : outcome,
                                              isOfMember ? std::vector{permuted[member]} : permuted);

    std::vector<double> losses(groups.size());
    std::ranges::transform(*importance, losses.begin(), &Interval::value);
    const Metric metric = view.set.goal.metric;
    Panel panel{.x = differenceAxis(
                    metric, fill(higherIsBetter(metric) ? tr("%1 lost when shuffled") : tr("%1 added when shuffled"),
                                 metricName(metric)))};
    Bars bars{.horizontal = true};
    for (const int group : largestFirst(losses)) {
        const Interval loss = (*importance)[group];
        const int feature = view.data->isSeries ? -1 : groups[group].first;
        bars.bars.push_back(
            {.position = double(bars.bars.size()),
             .from = 0,
             .to = loss.value,
             .ink = isOfMember ? Ink::member(shown->colour).faded(0.7F) : featureInk(view, groups[group].first),
             .key = feature,
             .low = loss.low,
             .high = loss.high});
        panel.y.categories << groups[group].name;
    }
    panel.marks = {bars};
    return {.title = isOfMember ? fill(tr("Which features matter to %1?"), shown->name) : QString(),
            .subtitle = fill(tr("%1, on %2 held-out rows, with 95% intervals"),
                             view.data->isSeries ? tr("Stretches of time") : whichAreShown(groups.size()),
                             groupedNumber(qint64(rows))),
            .panels = {panel},
            .caption = isOfMember ? fill(tr("Permutation importance of the features for %1"), shown->name) : QString()};
}

Chart importanceChart(const View& view)
{
    return importanceTo(view, -1);
}

Chart memberImportanceChart(const View& view)
{
    return importanceTo(view, shownMember(view));
}

Axis featureAxis(const Column& column, const std::vector<double>& values)
{
    Axis axis{.title = column.name(), .ticks = timeTicks(column, values.front(), values.back())};
    for (std::size_t i = 0; i < values.size() && column.isCategorical(); ++i)
        axis.categories << column.textOf(values[i]);
    return axis;
}

/// Low bars along the bottom of a chart that reaches up to `top`.
Bars spreadBars(const std::vector<double>& positions, const std::vector<double>& shares, double top)
{
    double gap = positions.size() > 1 ? HUGE_VAL : 1;
    for (std::size_t i = 1; i < positions.size(); ++i)
        gap = std::min(gap, positions[i] - positions[i - 1]);
    Bars bars{.name = tr("Where the rows lie"), .thickness = 0.85 * gap};
    for (std::size_t i = 0; i < positions.size(); ++i)
        bars.bars.push_back({.position = positions[i],
                             .from = 0,
                             .to = SpreadHeight * top * shares[i] / std::ranges::max(shares),
                             .ink = Ink{Ink::Muted}.faded(0.25F),
                             .tip = fill(tr("%1 of the rows"), percent(shares[i]))});
    return bars;
}

Chart effectChart(const View& view)
{
    view.requireModels();
    if (view.data->isSeries)
        throw NotApplicable(tr("One point of a series means little on its own."));
    const int feature = featureOfInterest(view);
    const Column& column = *view.data->features[feature];
    const auto sample = view.queries->get(
        {1e-7 * view.data->rowCount() + 1e-4 * view.data->featureCount()},
        [](const Progress&, const DatasetPtr& data, int chosen) { return DependenceSample::of(*data, chosen); },
        view.data, feature);
    const auto [models, combiner] = view.fittedEnsemble();
    const auto answers = view.queries->get(
        {},
        [](const Progress& progress, const auto& fitted, const auto& asked, JobPool* pool) {
            return askModels(fitted, asked->rows, *pool, progress.stopToken());
        },
        models, sample, view.queries->pool());

    std::vector<double> x = sample->values;
    if (column.isCategorical())
        std::iota(x.begin(), x.end(), 0);
    const int positive = view.set.goal.positive;
    const bool hasMarkers = column.isCategorical() || x.size() < 8;
    std::vector<Line> lines;
    for (int j = 0; j < view.set.memberCount(); ++j)
        lines.push_back({.name = view.set.members[j].name,
                         .ink = Ink::member(view.set.members[j].colour).faded(0.85F),
                         .x = x,
                         .y = sample->curve((*answers)[j], positive),
                         .width = 1.2});
    const Matrix combined = combineAnswers(combiner, sample->rows, {answers->begin(), answers->end()}).probabilities;
    lines.push_back({.name = view.combinerChoice.name(),
                     .x = x,
                     .y = sample->curve(combined, positive),
                     .width = 2.6,
                     .markers = hasMarkers});
    double top = 0.1;
    for (const Line& line : lines)
        top = std::max(top, std::ceil(10 * std::ranges::max(line.y)) / 10);
    Panel panel{.x = featureAxis(column, sample->values),
                .y = {.title = fill(tr("Probability of %1"), classPhrase(*view.data, positive)),
                      .format = Axis::Percent,
                      .min = 0,
                      .max = std::min(top, 1.0)},
                .marks = {spreadBars(x, sample->shares, top)}};
    panel.marks.insert(panel.marks.end(), lines.begin(), lines.end());
    return {.title = fill(tr("How does the probability move with %1?"), column.name()),
            .subtitle = tr("The mean over real rows, with only this feature changed. It shows the models, not a cause"),
            .panels = {panel}};
}

} // namespace

std::shared_ptr<const FeatureRanking> rankingOf(const View& view)
{
    if (view.data->features.empty())
        throw NotApplicable(tr("Predictions that another tool made say nothing of the features."));
    return view.queries->get(
        {5e-7 * view.data->rowCount() * view.data->featureCount()},
        [](const Progress& progress, const DatasetPtr& data) { return FeatureRanking::of(*data, progress); },
        view.data);
}

int featureOfInterest(const View& view)
{
    if (view.options.effectOf >= 0 && view.options.effectOf < view.data->featureCount())
        return view.options.effectOf;
    return largestFirst(rankingOf(view)->shares).front();
}

std::vector<ChartSpec> featureCharts()
{
    return {{"importance", tr("Which features matter?"), tr("Permutation importance of the features for the ensemble"),
             importanceChart, importanceIsSlow},
            {"member-importance", tr("Which features matter to one member?"),
             tr("Permutation importance of the features for one member"), memberImportanceChart, importanceIsSlow},
            {"single-features", tr("What does each feature say alone?"),
             tr("Information about the class in each feature alone"), rankingChart},
            {"feature-effect", tr("How does the probability move with a feature?"),
             tr("Partial dependence of the predicted probability on one feature"), effectChart}};
}

} // namespace cawpe
