#include "core/explore/quality_charts.h"

#include "core/explore/confusion.h"
#include "core/metrics/curves.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int ConfidenceBins = 20;

struct Curves {
    Curve roc;
    Curve precisionRecall;
    Curve reliability;
    double averagePrecision;
};

Curves curvesOf(const Plan& plan, MatrixView cases, int positive)
{
    const Scored scored{plan.caseLabels(), cases};
    const ThresholdSweep sweep(scored, positive);
    return {sweep.roc(), sweep.precisionRecall(), reliability(scored, 10, std::clamp(plan.caseCount() / 20, 5, 30)),
            sweep.averagePrecision()};
}

std::shared_ptr<const Curves> ensembleCurves(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const int positive = view.positiveClass();
    // Not deferred to the background, so that it follows alpha with no flicker.
    return view.deferred.get(
        {"ensemble-curves", view.outcomeKey() + '/' + QString::number(positive), 0},
        [outcome, positive](const Progress&) { return curvesOf(outcome->plan(), outcome->cases, positive); });
}

/// Thin lines for the members, below a strong one for the ensemble.
void addCurves(Panel& panel, const View& view, Curve Curves::*which, bool markers)
{
    const Curve ensemble = (*ensembleCurves(view)).*which;
    const int positive = view.positiveClass();
    const auto members =
        view.deferred.get({"member-curves", view.membersKey() + '/' + QString::number(positive), view.secondsFor(10)},
                          [set = view.set, positive](const Progress&) {
                              std::vector<Curves> curves;
                              for (const Member& member : set.members)
                                  curves.push_back(curvesOf(*set.plan, member.predictions->test, positive));
                              return curves;
                          });
    for (int j = 0; j < view.set.memberCount(); ++j) {
        const Curve& curve = (*members)[j].*which;
        panel.marks.emplace_back(Line{view.set.members[j].name, Ink::member(view.set.members[j].colour).faded(0.85F),
                                      curve.x, curve.y, 1, false, curve.x.size() < 3});
    }
    panel.marks.emplace_back(Line{view.combinerChoice.name(), {}, ensemble.x, ensemble.y, 2, false, markers});
}

Line diagonal()
{
    return {{}, {Ink::Muted}, {0, 1}, {0, 1}, 1, true};
}

/// The rates of the two-class decision at the threshold.
struct Rates {
    double truePositive;
    double falsePositive;
    double precision;
};

Rates ratesAtThreshold(const View& view)
{
    const int yes = view.positiveClass();
    const int no = 1 - yes;
    const auto counts = confusionCounts(view.set.plan->caseLabels(), thresholdDecisions(view), 2);
    const auto share = [](int part, int rest) { return part / double(part + rest); };
    return {share(counts[yes][yes], counts[yes][no]), share(counts[no][yes], counts[no][no]),
            share(counts[yes][yes], counts[no][yes])};
}

Points thresholdPoint(double x, double y)
{
    return {tr("Threshold"), {{float(x), float(y), {Ink::Accent}, 5, -1, true}}};
}

/// Throws Error if the positive class was never held out, or nothing else was.
QString positiveName(const View& view)
{
    const std::vector<int>& labels = view.outcome()->plan().caseLabels();
    const QString& name = view.data->classes[view.positiveClass()];
    const auto positives = std::ranges::count(labels, view.positiveClass());
    if (positives == 0 || positives == std::ssize(labels))
        throw Error(fill(tr("This needs held-out rows of %1, and of another class."), name));
    return name;
}

Chart rocChart(const View& view)
{
    const QString subtitle = fill(tr("ROC curves for %1 against the rest"), positiveName(view));
    Panel panel{
        .x = shareAxis(tr("False positive rate")), .y = shareAxis(tr("True positive rate")), .marks = {diagonal()}};
    addCurves(panel, view, &Curves::roc, false);
    if (view.data->classCount() == 2) {
        const Rates rates = ratesAtThreshold(view);
        panel.marks.emplace_back(thresholdPoint(rates.falsePositive, rates.truePositive));
    }
    return {.subtitle = subtitle, .panels = {panel}};
}

Chart precisionRecallChart(const View& view)
{
    const QString name = positiveName(view);
    const std::vector<int>& labels = view.set.plan->caseLabels();
    const double prevalence = double(std::ranges::count(labels, view.positiveClass())) / double(labels.size());
    Panel panel{.x = shareAxis(tr("Recall")), .y = shareAxis(tr("Precision")), .marks = {Rule{false, prevalence}}};
    addCurves(panel, view, &Curves::precisionRecall, false);
    if (view.data->classCount() == 2) {
        const Rates rates = ratesAtThreshold(view);
        panel.marks.emplace_back(thresholdPoint(rates.truePositive, rates.precision));
    }
    return {.subtitle =
                fill(tr("For %1. Average precision %2"), name, fixedNumber(ensembleCurves(view)->averagePrecision, 3)),
            .panels = {panel}};
}

Chart reliabilityChart(const View& view)
{
    Panel panel{
        .x = shareAxis(tr("Confidence in the answer")), .y = shareAxis(tr("Share right")), .marks = {diagonal()}};
    addCurves(panel, view, &Curves::reliability, true);
    panel.x.min = view.data->classCount() == 2 ? 0.5 : 0;
    return {.subtitle = tr("Below the diagonal is overconfident"), .panels = {panel}};
}

Chart confidenceChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const Plan& plan = outcome->plan();
    std::array<std::array<int, ConfidenceBins>, 3> counts{};
    enum { Wrong, Right, Selected };
    for (int index = 0; index < plan.caseCount(); ++index) {
        const int bin =
            std::min(ConfidenceBins - 1, int(outcome->cases(index, outcome->decided[index]) * ConfidenceBins));
        ++counts[outcome->decided[index] == plan.caseLabels()[index] ? Right : Wrong][bin];
        counts[Selected][bin] += view.selection->has(plan.caseRows()[index]);
    }
    constexpr double Width = 1.0 / ConfidenceBins;
    std::array<Bars, 3> bars{{{tr("Wrong"), {}, false, 0.9 * Width},
                              {tr("Right"), {}, false, 0.9 * Width},
                              {tr("Selected"), {}, false, 0.25 * Width}}};
    const int firstBin = ConfidenceBins / view.data->classCount();
    for (int bin = firstBin; bin < ConfidenceBins; ++bin) {
        const double middle = (bin + 0.5) * Width;
        const double wrong = counts[Wrong][bin];
        const QString tip = fill(tr("Confidence %1 to %2\n%3 right, %4 wrong"), percent(bin * Width, 0),
                                 percent((bin + 1) * Width, 0), counts[Right][bin], counts[Wrong][bin]);
        bars[Wrong].bars.push_back({middle, 0, wrong, {Ink::Bad}, {}, tip});
        bars[Right].bars.push_back({middle, wrong, wrong + counts[Right][bin], Ink{Ink::Accent}.faded(0.55F), {}, tip});
        if (!view.selection->isEmpty())
            bars[Selected].bars.push_back({middle, 0, double(counts[Selected][bin])});
    }
    Panel panel{.x = shareAxis(tr("Confidence in the answer")),
                .y = {.title = tr("Rows"), .format = Axis::Integer, .min = 0},
                .marks = {bars.begin(), bars.end()}};
    panel.x.min = firstBin * Width;
    return {.panels = {panel}};
}

Chart thresholdChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    if (view.data->classCount() != 2)
        return {.title = tr("Which classes are confused?"),
                .subtitle = tr("With more than two classes the likeliest wins, and no threshold applies"),
                .panels = {confusionPanel(view, outcome->decided)}};
    const std::vector<int> decided = thresholdDecisions(view);
    return {.subtitle =
                fill(tr("Answering %1 above %2: accuracy %3"), view.data->classes[view.positiveClass()],
                     percent(view.options.threshold, 0), percent(accuracy(outcome->plan().caseLabels(), decided))),
            .panels = {confusionPanel(view, decided)}};
}

} // namespace

std::vector<int> thresholdDecisions(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    std::vector<int> decided = outcome->decided;
    if (view.data->classCount() != 2 || view.options.threshold == 0.5)
        return decided;
    const int positive = view.positiveClass();
    for (int index = 0; index < std::ssize(decided); ++index) {
        const double excess = outcome->cases(index, positive) - float(view.options.threshold);
        decided[index] = excess == 0 ? 0 : excess > 0 ? positive : 1 - positive;
    }
    return decided;
}

std::vector<ChartSpec> qualityCharts()
{
    return {{"roc", tr("How well is the class ranked?"), rocChart},
            {"precision-recall", tr("What does recall cost?"), precisionRecallChart},
            {"reliability", tr("Is the confidence honest?"), reliabilityChart},
            {"confidence", tr("Are mistakes less confident?"), confidenceChart},
            {"threshold", tr("What does the threshold trade?"), thresholdChart}};
}

} // namespace cawpe
