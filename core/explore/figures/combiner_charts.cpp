#include "core/explore/figures/combiner_charts.h"

#include "core/combiners/alpha.h"
#include "core/combiners/combiners.h"
#include "core/evaluation/combining.h"
#include "core/evaluation/comparison.h"
#include "core/explore/result_table.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

int keyOf(const QString& id)
{
    return int(&combinerSpec(id) - combinerSpecs().data());
}

double scoringSeconds(const View& view)
{
    return view.secondsFor(view.metric() == Metric::Auc ? 200 : 20);
}

CombinerChoice cawpeOf(const View& view)
{
    return {.alpha = view.combinerChoice.alpha, .threshold = view.combinerChoice.threshold};
}

/// Null while it is worked out. The combiner in use keeps its settings.
std::shared_ptr<const Standing> standingAgainstCawpe(const View& view, const CombinerSpec& spec)
{
    CombinerChoice choice = cawpeOf(view);
    choice.combiner = spec.id == view.combinerChoice.combiner.id ? view.combinerChoice.combiner : Recipe{spec.id};
    const OutcomePtr outcome = view.findOutcome(choice, spec.id);
    if (!outcome)
        return nullptr;
    return view.queries->find(
        {scoringSeconds(view), spec.id},
        [](const Progress&, Metric metric, const OutcomePtr& own, const OutcomePtr& other) {
            return standingOf(metric, *own, *other);
        },
        view.metric(), outcome, view.findOutcome(cawpeOf(view), "cawpe"));
}

QString describe(Metric metric, const QString& name, const Standing& standing, const QString& other)
{
    const auto signedLead = [metric](double lead) { return formatDifference(metric, lead); };
    const auto& [score, lead] = standing;
    QStringList lines{name, fill("%1 %2", metricName(metric), formatScore(metric, score.value))};
    if (!std::isnan(score.low))
        lines.last() += fill(" (%1)", boundsText(metric, score));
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
    view.requireMembers();
    const Metric metric = view.metric();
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
    const Metric metric = view.metric();
    const Panel panel = combinerRows(view, metricAxis(metric), [](const Standing& standing, bool inUse) {
        return dotAt(standing.score, {inUse ? Ink::Accent : Ink::Strong});
    });
    return {
        .subtitle = tr("On the same members and rows, with 95% intervals"),
        .panels = {panel},
        .legend = {{tr("In use"), {Ink::Accent}, LegendEntry::Dot}, {tr("Others"), {Ink::Strong}, LegendEntry::Dot}}};
}

Chart leadsChart(const View& view)
{
    const Metric metric = view.metric();
    const Axis axis = differenceAxis(metric, fill(tr("%1 less CAWPE's"), metricName(metric)));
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
    view.requireMembers();
    static const QStringList ids{"mv", "wmv", "ewmv", "mc", "wmc", "cawpe"};
    const Metric metric = view.metric();
    const auto standings = view.queries->get(
        {2 * scoringSeconds(view)},
        [](const Progress& progress, const PredictionSet& set, Metric measured) {
            const Outcome vote = Outcome::of(set, {.combiner = {ids.first()}});
            std::vector<Standing> all;
            for (const QString& id : ids)
                all.push_back(standingOf(measured, Outcome::of(set, {.combiner = {id}}, progress.stopToken()), vote));
            return all;
        },
        view.set, metric);

    Panel panel{
        .x = {.title = tr("Weights"), .categories = {tr("Equal, α = 0"), tr("Score, α = 1"), tr("Score⁴, α = 4")}},
        .y = differenceAxis(metric, tr("Change")),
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
    std::vector<double> merits(set.memberCount());
    for (int split = 0; split < set.plan->splitCount(); ++split)
        std::ranges::transform(merits, set.merits(split), merits.begin(), std::plus());
    QStringList names;
    for (const int member : strongestFirst(merits))
        names << set.members[member].name;
    return names;
}

Chart growthChart(const View& view)
{
    view.requireMembers();
    const int members = view.set.memberCount();
    if (members < 2)
        throw NotApplicable(tr("Add a second member to see what it brings."));
    const Metric metric = view.metric();
    const auto curve = view.queries->get(
        {members * scoringSeconds(view)},
        [](const Progress& progress, const PredictionSet& set, Metric measured, const CombinerChoice& cawpe) {
            return growthCurve(set, measured, cawpe, progress.stopToken());
        },
        view.set, metric, cawpeOf(view));

    const double alone = curve->front().score.value;
    const double ceiling = higherIsBetter(metric) ? 1 : HUGE_VAL;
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
    const auto alphas = answerOf([&] {
        return *view.queries->get(
            {view.secondsFor(40.0 * view.set.plan->splitCount())},
            [](const Progress& progress, const PredictionSet& set) { return tunedAlphas(set, progress.stopToken()); },
            view.set);
    });
    if (!alphas.value)
        return alphas.state == AnswerState::Failed ? alphas.message : spec.help;
    const auto [least, most] = std::ranges::minmax(*alphas.value);
    if (least == most)
        return fill(tr("The training rows chose alpha %1."), alphaText(least));
    return fill(tr("Each split chose its own alpha on its training rows, from %1 to %2."), alphaText(least),
                alphaText(most));
}

std::vector<ChartSpec> combinerCharts()
{
    return {
        {"combiners", tr("Does another combiner do better?"), tr("Each combiner's score less that of the one in use"),
         leadsChart},
        {"combiner-scores", tr("How does each combiner score?"), tr("Held-out score of each combiner"), scoresChart},
        {"ablation", tr("What do probabilities and weights add?"),
         tr("Effect of weighting, and of averaging probabilities in place of votes"), ablationChart},
        {"growth", tr("Does each further member help?"), tr("Held-out score against the number of members"),
         growthChart}};
}

} // namespace cawpe
