#include "core/explore/combiner_charts.h"

#include "core/combiners/alpha.h"
#include "core/combiners/combiners.h"
#include "core/evaluation/combining.h"
#include "core/evaluation/comparison.h"
#include "core/evaluation/experiment.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

void requireMembers(const View& view)
{
    if (view.set.members.empty())
        throw Error(view.emptyMessage);
}

int keyOf(const QString& id)
{
    return int(&combinerSpec(id) - combinerSpecs().data());
}

double scoringSeconds(const View& view)
{
    return view.secondsFor(view.options.metric == Metric::Auc ? 200 : 20);
}

/// Never so little that the window's own thread would take it on.
double learningSeconds(const View& view)
{
    return 0.1 + view.secondsFor(400.0 * view.set.plan->splitCount());
}

/// The combiner's held-out probabilities, or null while it learns.
std::shared_ptr<const Matrix> casesOf(const View& view, const CombinerChoice& combinerChoice)
{
    const double seconds = combinerChoice.weighting() ? view.secondsFor(8) : learningSeconds(view);
    return view.deferred.find(
        {"cases of " + combinerChoice.combiner.id, view.membersKey() + combinerChoice.key(), seconds},
        [set = view.set, combinerChoice](const Progress& progress) {
            return combineCases(combinerChoice.combiner, set, combinerChoice.alpha, progress.stopToken());
        });
}

/// Null while it is worked out. The combiner in use keeps its settings.
std::shared_ptr<const Standing> standingAgainstCawpe(const View& view, const CombinerSpec& spec)
{
    const CombinerChoice cawpe{.alpha = view.combinerChoice.alpha};
    const CombinerChoice combinerChoice{
        spec.id == view.combinerChoice.combiner.id ? view.combinerChoice.combiner : Recipe{spec.id}, cawpe.alpha};
    const auto cases = casesOf(view, combinerChoice);
    const auto other = casesOf(view, cawpe);
    if (!cases || !other)
        return nullptr;
    const Metric metric = view.options.metric;
    return view.deferred.find({"standing of " + spec.id,
                               view.membersKey() + combinerChoice.key() + cawpe.key() + metricId(metric),
                               scoringSeconds(view)},
                              [plan = view.set.plan, metric, cases, other](const Progress&) {
                                  return standingOf(*plan, metric, *cases, *other);
                              });
}

Axis leadAxis(Metric metric, const QString& title)
{
    Axis axis = metricAxis(metric);
    const bool inPoints = axis.format == Axis::Percent;
    axis.title = inPoints ? fill(tr("%1 (points)"), title) : title;
    axis.format = inPoints ? Axis::Points : Axis::Number;
    return axis;
}

QString describe(Metric metric, const QString& name, const Standing& standing, const QString& other)
{
    const auto signedLead = [metric](double lead) {
        return metricAxis(metric).format == Axis::Percent ? signedPoints(lead) : fixedNumber(lead, 3);
    };
    const auto& [score, lead] = standing;
    QStringList lines{name, fill("%1 %2", metricName(metric), formatScore(metric, score.value))};
    if (!std::isnan(score.low))
        lines.last() += fill(tr(" (%1 to %2)"), percent(score.low), percent(score.high));
    if (name == other)
        return lines.join('\n');
    lines << fill(tr("Against %1: %2"), other, signedLead(lead.interval.value));
    if (!std::isnan(lead.p))
        lines.last() += fill(tr(" (%1 to %2), p = %3"), signedLead(lead.interval.low), signedLead(lead.interval.high),
                             roundedNumber(lead.p, 2));
    return lines.join('\n');
}

Bar dotAt(Interval interval, Ink ink)
{
    return {.from = interval.value, .to = interval.value, .ink = ink, .low = interval.low, .high = interval.high};
}

Ink verdictInk(Metric metric, const Difference& lead)
{
    if (!(lead.p < SignificanceLevel))
        return {Ink::Muted};
    return {(lead.interval.value > 0) == higherIsBetter(metric) ? Ink::Good : Ink::Bad};
}

using DotMaker = std::function<Bar(const Standing&, bool inUse)>;

/// One row for each combiner. Those that learn fill in as they finish.
Panel combinerRows(const View& view, Axis x, const DotMaker& makeDot)
{
    requireMembers(view);
    const Metric metric = view.options.metric;
    Panel panel{.x = std::move(x)};
    Bars dots{.horizontal = true, .asDots = true};
    for (const CombinerSpec& spec : combinerSpecs()) {
        const auto standing = standingAgainstCawpe(view, spec);
        const QString score = standing ? formatScore(metric, standing->score.value) : tr("working…");
        panel.y.categories << fill("%1 · %2", spec.name, score);
        if (!standing || std::isnan(standing->score.value))
            continue;
        const bool inUse = view.combinerChoice.handWeights.empty() && spec.id == view.combinerChoice.combiner.id;
        Bar& dot = dots.bars.emplace_back(makeDot(*standing, inUse));
        dot.position = dot.key = keyOf(spec.id);
        dot.tip = describe(metric, spec.name, *standing, combinerSpec("cawpe").name);
    }
    panel.marks = {dots};
    return panel;
}

Chart scoresChart(const View& view)
{
    const Metric metric = view.options.metric;
    const Panel panel = combinerRows(view, metricAxis(metric), [](const Standing& standing, bool inUse) {
        return dotAt(standing.score, {inUse ? Ink::Accent : Ink::Strong});
    });
    return {
        .subtitle = metric == Metric::Accuracy ? tr("On the same members and rows, with 95% intervals")
                                               : tr("On the same members and rows"),
        .panels = {panel},
        .legend = {{tr("In use"), {Ink::Accent}, LegendEntry::Dot}, {tr("Others"), {Ink::Strong}, LegendEntry::Dot}}};
}

Chart leadsChart(const View& view)
{
    const Metric metric = view.options.metric;
    const Axis axis = leadAxis(metric, fill(tr("%1 less CAWPE's"), metricName(metric)));
    Panel panel = combinerRows(view, axis, [metric](const Standing& standing, bool inUse) {
        Bar dot = dotAt(standing.lead.interval, verdictInk(metric, standing.lead));
        dot.label = inUse ? tr("in use") : QString();
        return dot;
    });
    panel.marks.insert(panel.marks.begin(), Rule{true, 0});
    return {.subtitle = fill(tr("Paired 95% intervals at alpha %1. Picking the winner here flatters it"),
                             alphaText(view.combinerChoice.alpha)),
            .panels = {panel},
            .legend = {{tr("Better"), {Ink::Good}, LegendEntry::Dot},
                       {tr("Worse"), {Ink::Bad}, LegendEntry::Dot},
                       {tr("Too close to call"), {Ink::Muted}, LegendEntry::Dot}}};
}

Chart ablationChart(const View& view)
{
    requireMembers(view);
    static const QStringList ids{"mv", "wmv", "ewmv", "mc", "wmc", "cawpe"};
    const Metric metric = view.options.metric;
    const auto standings = view.deferred.get(
        {"ablation", view.membersKey() + metricId(metric), 2 * scoringSeconds(view)},
        [set = view.set, metric](const Progress& progress) {
            const Matrix vote = combineCases({ids.first()}, set, DefaultAlpha);
            std::vector<Standing> all;
            for (const QString& id : ids)
                all.push_back(
                    standingOf(*set.plan, metric, combineCases({id}, set, DefaultAlpha, progress.stopToken()), vote));
            return all;
        });

    Panel panel{.x = {.title = tr("Weights"),
                      .categories = {tr("Equal, α = 0"), tr("Accuracy, α = 1"), tr("Accuracy⁴, α = 4")}},
                .y = leadAxis(metric, tr("Change")),
                .marks = {Rule{false, 0}}};
    for (const bool votes : {true, false}) {
        Line line{.ink = {votes ? Ink::Muted : Ink::Accent}};
        Bars dots{.asDots = true};
        for (int step = 0; step < 3; ++step) {
            const int index = step + (votes ? 0 : 3);
            const Standing& standing = (*standings)[index];
            line.x.push_back(step + (votes ? -0.06 : 0.06));
            line.y.push_back(standing.lead.interval.value);
            Bar& dot = dots.bars.emplace_back(dotAt(standing.lead.interval, line.ink));
            dot.position = line.x.back();
            dot.tip = describe(metric, combinerSpec(ids[index]).name, standing, combinerSpec("mv").name);
        }
        panel.marks.insert(panel.marks.end(), {line, dots});
    }
    return {.subtitle = fill(tr("%1 against a majority vote, with 95% intervals"), metricName(metric)),
            .panels = {panel},
            .legend = {{tr("Votes"), {Ink::Muted}, LegendEntry::Stroke},
                       {tr("Probabilities"), {Ink::Accent}, LegendEntry::Stroke}}};
}

QStringList usualOrder(const PredictionSet& set)
{
    std::vector<double> accuracies;
    for (const Member& member : set.members)
        accuracies.push_back(member.predictions->meanTrainAccuracy());
    QStringList names;
    for (const int member : strongestFirst(accuracies))
        names << set.members[member].name;
    return names;
}

Chart growthChart(const View& view)
{
    requireMembers(view);
    const int members = view.set.memberCount();
    if (members < 2)
        throw Error(tr("Add a second member to see what it brings."));
    const Metric metric = view.options.metric;
    const double alpha = view.combinerChoice.alpha;
    const auto curve = view.deferred.get(
        {"growth", view.membersKey() + metricId(metric) + exactNumber(alpha), members * scoringSeconds(view)},
        [set = view.set, metric, alpha](const Progress& progress) {
            return growthCurve(set, metric, alpha, progress.stopToken());
        });

    const double alone = curve->front().score.value;
    const double ceiling = metric == Metric::Nll ? HUGE_VAL : 1;
    Line line{.name = tr("CAWPE"), .markers = true};
    Band band{.name = tr("95% interval of the change"), .ink = Ink{Ink::Accent}.faded(0.14F)};
    for (const auto& [score, lead] : *curve) {
        line.x.push_back(double(line.x.size() + 1));
        line.y.push_back(score.value);
        band.low.push_back(std::clamp(alone + lead.interval.low, 0.0, ceiling));
        band.high.push_back(std::clamp(alone + lead.interval.high, 0.0, ceiling));
    }
    band.x = line.x;
    Panel panel{.x = {.title = tr("Members"), .format = Axis::Integer, .min = 1, .max = double(members)},
                .y = metricAxis(metric),
                .marks = {Rule{false, alone}, line}};
    if (!std::isnan(band.low.front()))
        panel.marks.insert(panel.marks.begin(), band);
    return {.subtitle = fill(tr("Strongest first on each split's training rows: on average %1"),
                             listed(usualOrder(view.set), 5)),
            .panels = {panel}};
}

} // namespace

QString combinerNote(const View& view)
{
    const CombinerSpec& spec = combinerSpec(view.combinerChoice.combiner.id);
    if (spec.id != "cawpe-contie" || view.set.members.empty())
        return spec.help;
    try {
        const auto alphas = view.deferred.get(
            {"tuned-alphas", view.membersKey(), view.secondsFor(40.0 * view.set.plan->splitCount())},
            [set = view.set](const Progress& progress) { return tunedAlphas(set, progress.stopToken()); });
        const auto [least, most] = std::ranges::minmax(*alphas);
        if (least == most)
            return fill(tr("The training rows chose alpha %1."), alphaText(least));
        return fill(tr("Each split chose its own alpha on its training rows, from %1 to %2."), alphaText(least),
                    alphaText(most));
    } catch (const std::exception&) {
        return spec.help; // Until the alphas are known.
    }
}

std::vector<ChartSpec> combinerCharts()
{
    return {{"combiners", tr("Does another combiner do better?"), leadsChart},
            {"combiner-scores", tr("How does each combiner score?"), scoresChart},
            {"ablation", tr("What do probabilities and weights add?"), ablationChart},
            {"growth", tr("Does each further member help?"), growthChart}};
}

} // namespace cawpe
