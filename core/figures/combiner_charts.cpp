#include "core/figures/combiner_charts.h"

#include "core/combiners/combiners.h"
#include "core/combiners/comparison.h"
#include "core/evaluation/alpha_curve.h"
#include "core/evaluation/experiment.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr double Level = 0.05;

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
    return view.secondsFor(view.options.metric == Metric::Auc ? 60 : 6);
}

/// The combiner's held-out probabilities, or null while it learns. One that is in use keeps its settings.
std::shared_ptr<const Matrix> casesOf(const View& view, const Blending& blending)
{
    const double passes = blending.weighting() ? 2 : 400.0 * view.set.plan->splitCount();
    return view.deferred.find(
        {"cases of " + blending.combiner.id, view.membersKey() + blending.key(), view.secondsFor(passes)},
        [set = view.set, blending](const Progress& progress) {
            return combineCases(blending.combiner, set, blending.alpha, progress.stopToken());
        });
}

/// Null while it is worked out.
std::shared_ptr<const Standing> standingAgainstCawpe(const View& view, const CombinerSpec& spec)
{
    const Blending cawpe{.alpha = view.blending.alpha};
    const Blending blending{spec.id == view.blending.combiner.id ? view.blending.combiner : Recipe{spec.id},
                            cawpe.alpha};
    const auto cases = casesOf(view, blending);
    const auto other = casesOf(view, cawpe);
    if (!cases || !other)
        return nullptr;
    const Metric metric = view.options.metric;
    return view.deferred.find({"standing of " + spec.id,
                               view.membersKey() + blending.key() + cawpe.key() + metricId(metric),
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

Bar dotAt(double position, Interval interval, Ink ink, const QString& tip, int key = -1)
{
    return {position, interval.value, interval.value, ink, {}, tip, key, interval.low, interval.high};
}

Ink verdictInk(Metric metric, const Difference& lead)
{
    if (!(lead.p < Level))
        return {Ink::Muted};
    return {(lead.interval.value > 0) == higherIsBetter(metric) ? Ink::Good : Ink::Bad};
}

Chart combinersChart(const View& view)
{
    requireMembers(view);
    const Metric metric = view.options.metric;
    QStringList names;
    Bars scores{.horizontal = true, .asDots = true};
    Bars leads = scores;
    for (const CombinerSpec& spec : combinerSpecs()) {
        const int row = int(names.size());
        const auto standing = standingAgainstCawpe(view, spec);
        names << fill("%1 · %2", spec.name, standing ? formatScore(metric, standing->score.value) : tr("working…"));
        if (!standing || std::isnan(standing->score.value))
            continue;
        const bool inUse = view.blending.handWeights.empty() && spec.id == view.blending.combiner.id;
        const QString tip = describe(metric, spec.name, *standing, combinerSpec("cawpe").name);
        scores.bars.push_back(dotAt(row, standing->score, {inUse ? Ink::Accent : Ink::Strong}, tip, row));
        leads.bars.push_back(dotAt(row, standing->lead.interval, verdictInk(metric, standing->lead), tip, row));
    }
    return {.subtitle = fill(tr("The same members and rows for all, with 95% intervals. CAWPE has alpha %1"),
                             alphaText(view.blending.alpha)),
            .panels = {{.x = metricAxis(metric), .y = {.categories = names}, .marks = {scores}},
                       {.x = leadAxis(metric, tr("Against CAWPE")),
                        .y = {.categories = names},
                        .marks = {Rule{true, 0}, leads}}},
            .legend = {{tr("In use"), {Ink::Accent}, LegendEntry::Dot},
                       {tr("Better than CAWPE"), {Ink::Good}, LegendEntry::Dot},
                       {tr("Worse"), {Ink::Bad}, LegendEntry::Dot},
                       {tr("Too close to call"), {Ink::Muted}, LegendEntry::Dot}}};
}

Chart ablationChart(const View& view)
{
    requireMembers(view);
    static const QStringList ids{"mv", "wmv", "ewmv", "mc", "wmc", "cawpe"};
    const Metric metric = view.options.metric;
    const auto standings = view.deferred.get(
        {"ablation", view.membersKey() + metricId(metric), 6 * scoringSeconds(view)},
        [set = view.set, metric](const Progress& progress) {
            const Matrix vote = combineCases({ids.first()}, set, DefaultAlpha);
            std::vector<Standing> all;
            for (const QString& id : ids)
                all.push_back(
                    standingOf(*set.plan, metric, combineCases({id}, set, DefaultAlpha, progress.stopToken()), vote));
            return all;
        });

    Panel panel{.x = {.categories = {tr("Equal, α = 0"), tr("Accuracy, α = 1"), tr("Accuracy⁴, α = 4")}},
                .y = leadAxis(metric, tr("Change")),
                .marks = {Rule{false, 0}}};
    for (const bool votes : {true, false}) {
        Line line{.name = votes ? tr("Votes") : tr("Probabilities"), .ink = {votes ? Ink::Muted : Ink::Accent}};
        Bars dots{.asDots = true};
        for (int step = 0; step < 3; ++step) {
            const int index = step + (votes ? 0 : 3);
            const Standing& standing = (*standings)[index];
            line.x.push_back(step + (votes ? -0.06 : 0.06));
            line.y.push_back(standing.lead.interval.value);
            const QString tip = describe(metric, combinerSpec(ids[index]).name, standing, combinerSpec("mv").name);
            dots.bars.push_back(dotAt(line.x.back(), standing.lead.interval, line.ink, tip, keyOf(ids[index])));
        }
        panel.marks.insert(panel.marks.end(), {line, dots});
    }
    return {.subtitle = tr("Against a majority vote, with 95% intervals"), .panels = {panel}};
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
    const double alpha = view.blending.alpha;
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

std::vector<ChartSpec> combinerCharts()
{
    return {{"combiners", tr("Does another combiner do better?"), combinersChart},
            {"ablation", tr("What do probabilities and weights add?"), ablationChart},
            {"growth", tr("Does each further member help?"), growthChart}};
}

} // namespace cawpe
