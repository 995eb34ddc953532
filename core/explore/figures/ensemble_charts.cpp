#include "core/explore/figures/ensemble_charts.h"

#include "core/combiners/alpha.h"
#include "core/evaluation/alpha_curve.h"
#include "core/evaluation/combining.h"
#include "core/explore/confusion.h"
#include "core/explore/figures/row_charts.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

QString weightsExplained(const CombinerChoice& combinerChoice, Metric metric, bool hasOwn)
{
    if (!combinerChoice.handWeights.empty())
        return tr("Set by hand while looking at the test rows: the scores are no longer an honest estimate");
    const auto weighting = combinerChoice.weighting();
    if (!weighting && hasOwn)
        return fill(tr("Fitted to the training rows. Beside each name is its %1 there"), metricNoun(metric));
    if (!weighting)
        return fill(tr("%1 has no weights of its own. These are CAWPE's at alpha %2"), combinerChoice.name(),
                    alphaText(combinerChoice.alpha));
    return fill(metric == Metric::Cost
                    ? tr("From the %1 on training rows: the share of the worst cost avoided, to the power %2")
                : metric == Metric::Nll
                    ? tr("From the cross-validated %1 on training rows: 2 to the −NLL, to the power %2")
                    : tr("Beside each name, its %1 within the training rows. Weights go by that to the power %2"),
                metricNoun(metric), alphaText(weighting->alpha.value_or(combinerChoice.alpha)));
}

Chart weightsChart(const View& view)
{
    const Metric metric = view.set.goal.metric;
    const std::vector<double> own = view.outcome()->meanWeights();
    const std::vector<double> weights = own.empty() ? meanWeights(view.set, view.combinerChoice) : own;
    // The axis moves in large steps, so that it is the bars that answer alpha.
    const double most = std::ranges::max(weights);
    const double end = most <= 0.1 ? 0.125 : most <= 0.2 && weights.size() > 6 ? 0.25 : most <= 0.44 ? 0.5 : 1.15;
    Panel panel{.x = {.title = tr("Weight"), .format = Axis::Percent, .min = 0, .max = end, .hasSpareRoom = true}};
    Bars bars{.horizontal = true};
    for (int j = 0; j < view.set.memberCount(); ++j) {
        const Member& member = view.set.members[j];
        const QString score = formatScore(metric, view.set.assessment(j)->meanTrainingScore());
        panel.y.categories << fill("%1 · %2", member.name, score);
        bars.bars.push_back({double(j), 0, weights[j], Ink::member(member.colour), percent(weights[j]),
                             fill(tr("%1\n%2 on training rows %3\nWeight %4"), member.name, metricName(metric), score,
                                  percent(weights[j], 2)),
                             j});
    }
    panel.marks = {bars};
    return {.subtitle = weightsExplained(view.combinerChoice, metric, !own.empty()), .panels = {panel}};
}

Chart alphaChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const Metric metric = view.metric();
    const double passes = 20.0 * view.set.plan->splitCount() * (metric == Metric::Auc ? 12 : 2);
    const std::optional<double> threshold = view.combinerChoice.threshold;
    const auto curve = view.queries->get(
        {view.secondsFor(passes)},
        [](const Progress& progress, const PredictionSet& set, Metric measured, std::optional<double> byHand) {
            return alphaCurve(set, measured, byHand, progress.stopToken());
        },
        view.set, metric, threshold);

    Line train{.name = tr("Training estimate"), .ink = {Ink::Muted}, .width = 1.6};
    Line test{.name = tr("Test"), .ink = {Ink::Strong}, .width = 2.2};
    Band band{.name = tr("95% interval against α = 0"), .ink = Ink{Ink::Accent}.faded(0.14F)};
    const double ceiling = higherIsBetter(metric) ? 1 : HUGE_VAL;
    for (const AlphaPoint& point : *curve) {
        band.x.push_back(alphaToPosition(point.alpha));
        band.trueX.push_back(point.alpha);
        band.low.push_back(std::clamp(curve->front().test + point.gain.low, 0.0, ceiling));
        band.high.push_back(std::clamp(curve->front().test + point.gain.high, 0.0, ceiling));
        train.y.push_back(point.train);
        test.y.push_back(point.test);
    }
    train.x = test.x = band.x;
    train.trueX = test.trueX = band.trueX;

    const double alpha = view.combinerChoice.alpha;
    const OutcomePtr cawpe = view.combinerChoice.followsAlpha()
                                 ? outcome
                                 : view.findOutcome({.alpha = alpha, .threshold = threshold}, "cawpe");
    const double here = view.scorer().score(metric, cawpe->answers());
    const double ofBest = curve->back().test;
    const Line best{.name = tr("Best member"),
                    .ink = {Ink::Muted},
                    .x = {0, 1},
                    .y = {ofBest, ofBest},
                    .width = 1.1,
                    .dashed = true,
                    .trueX = {0, InfiniteAlpha},
                    .note = formatScore(metric, ofBest)};
    const Rule marker{true,          alphaToPosition(alpha),
                      {Ink::Accent}, fill("α = %1: %2", alphaText(alpha), formatScore(metric, here)),
                      false,         true};
    Panel panel{.x = alphaAxis(), .y = metricAxis(metric), .marks = {train, test, best, marker}};
    if (!std::isnan(band.low.front()))
        panel.marks.insert(panel.marks.begin(), band);
    return {.panels = {panel}};
}

const Member* confusionMember(const View& view)
{
    const auto member = std::ranges::find(view.set.members, view.options.confusionOf, &Member::id);
    return member == view.set.members.end() ? nullptr : &*member;
}

Chart confusionChart(const View& view)
{
    const Member* member = confusionMember(view);
    const QString name = member ? member->name : view.combinerChoice.name();
    return {.title = fill(tr("What does %1 confuse?"), member ? name : name.section(',', 0, 0)),
            .panels = {confusionPanel(view, shownDecisions(view))},
            .caption = fill(tr("Confusion matrix of %1 on held-out rows"), name)};
}

} // namespace

std::vector<int> shownDecisions(const View& view)
{
    const Member* member = confusionMember(view);
    return member ? member->predictions->assess(*view.set.plan, view.set.goal)->decided : view.outcome()->decided;
}

std::vector<ChartSpec> ensembleCharts()
{
    return {{"weights", tr("How much say does each member get?"), tr("Weight of each member"), weightsChart},
            {"alpha-curve", tr("Does alpha matter here?"), tr("Score of the ensemble against the exponent alpha"),
             alphaChart},
            {"confusion", tr("Which classes are confused?"), tr("Confusion matrix on held-out rows"), confusionChart},
            {"probabilities", tr("How was one row decided?"),
             tr("Class probabilities of each member and of the ensemble for one row"), probabilitiesChart}};
}

} // namespace cawpe
