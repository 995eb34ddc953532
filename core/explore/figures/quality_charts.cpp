#include "core/explore/figures/quality_charts.h"

#include "core/metrics/curves.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int ConfidenceBins = 20;

struct Curves {
    Curve roc;
    Curve precisionRecall;
    Curve gains;
    Curve reliability;
    double averagePrecision;
};

Curves curvesOf(const Plan& plan, MatrixView cases, int positive)
{
    const Scored scored{plan.caseLabels(), cases};
    const ThresholdSweep sweep(scored, positive);
    return {sweep.roc(), sweep.precisionRecall(), sweep.gains(),
            reliability(scored, positive, 10, std::clamp(plan.caseCount() / 20, 5, 30)), sweep.averagePrecision()};
}

std::shared_ptr<const Curves> ensembleCurves(const View& view)
{
    // Not left to the background, so that it follows alpha with no flicker.
    return view.queries->get(
        {0},
        [](const Progress&, const OutcomePtr& outcome) {
            return curvesOf(outcome->plan(), outcome->cases, outcome->set.goal.positive);
        },
        view.outcome());
}

/// Thin lines for the members, below a strong one for the ensemble.
void addCurves(Panel& panel, const View& view, Curve Curves::*which, bool markers)
{
    const Curve ensemble = (*ensembleCurves(view)).*which;
    const auto members = view.queries->get(
        {view.secondsFor(10)},
        [](const Progress&, const PredictionSet& set) {
            std::vector<Curves> curves;
            for (const Member& member : set.members)
                curves.push_back(curvesOf(*set.plan, member.predictions->test, set.goal.positive));
            return curves;
        },
        view.set);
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

double rate(const View& view, Metric metric)
{
    return view.scorer().score(metric, view.outcome()->answers());
}

/// Where the decision rule in use lies on a curve.
Points rulePoint(double x, double y)
{
    return {tr("Rule in use"), {{.x = float(x), .y = float(y), .ink = {Ink::Accent}, .size = 5, .ringed = true}}};
}

/// Throws NotApplicable if the positive class was never held out, or nothing else was.
QString positiveName(const View& view)
{
    const std::vector<int>& labels = view.outcome()->plan().caseLabels();
    const QString& name = view.data->classes[view.set.goal.positive];
    const auto positives = std::ranges::count(labels, view.set.goal.positive);
    if (positives == 0 || positives == std::ssize(labels))
        throw NotApplicable(fill(tr("This needs held-out rows of %1, and of another class."), name));
    return name;
}

double areaUnder(const Line& line)
{
    double area = 0;
    for (std::size_t i = 1; i < line.x.size(); ++i)
        area += (line.x[i] - line.x[i - 1]) * (line.y[i] + line.y[i - 1]) / 2;
    return area;
}

Chart rocChart(const View& view)
{
    const QString subtitle =
        fill(view.data->classCount() == 2
                 ? tr("For %1. The areas pool all held-out rows, while the table's AUC ranks within each split")
                 : tr("For %1 against the rest. The table's AUC is a mean over the classes"),
             positiveName(view));
    Panel panel{
        .x = shareAxis(tr("False positive rate")), .y = shareAxis(tr("True positive rate")), .marks = {diagonal()}};
    addCurves(panel, view, &Curves::roc, false);
    for (Mark& mark : panel.marks)
        std::get<Line>(mark).note = fill(tr("AUC %1"), fixedNumber(areaUnder(std::get<Line>(mark)), 3));
    panel.marks.emplace_back(rulePoint(1 - rate(view, Metric::Specificity), rate(view, Metric::Sensitivity)));
    return {.subtitle = subtitle, .panels = {panel}};
}

Chart precisionRecallChart(const View& view)
{
    const QString name = positiveName(view);
    const std::vector<int>& labels = view.set.plan->caseLabels();
    const double prevalence = double(std::ranges::count(labels, view.set.goal.positive)) / double(labels.size());
    Panel panel{.x = shareAxis(tr("Recall")), .y = shareAxis(tr("Precision")), .marks = {Rule{false, prevalence}}};
    addCurves(panel, view, &Curves::precisionRecall, false);
    if (const double precision = rate(view, Metric::Precision); !std::isnan(precision))
        panel.marks.emplace_back(rulePoint(rate(view, Metric::Sensitivity), precision));
    return {.subtitle =
                fill(tr("For %1. Average precision %2"), name, fixedNumber(ensembleCurves(view)->averagePrecision, 3)),
            .panels = {panel}};
}

Chart gainsChart(const View& view)
{
    const QString name = positiveName(view);
    const OutcomePtr outcome = view.outcome();
    const Curve gains = ensembleCurves(view)->gains;
    const double called =
        double(std::ranges::count(outcome->decided, view.set.goal.positive)) / double(outcome->decided.size());
    const double found = rate(view, Metric::Sensitivity);
    return {.subtitle = fill(tr("The rule picks %1 of the rows, and finds %2 of %3"), formatShare(called, 0),
                             formatShare(found, 0), name),
            .panels = {{.x = shareAxis(tr("Rows taken, likeliest first")),
                        .y = shareAxis(tr("Share of the class found")),
                        .marks = {diagonal(), Line{.name = view.combinerChoice.name(), .x = gains.x, .y = gains.y},
                                  rulePoint(called, found)}}}};
}

Chart reliabilityChart(const View& view)
{
    const QString subtitle = fill(tr("On the diagonal, the probability of %1 is honest"), positiveName(view));
    Panel panel{
        .x = shareAxis(tr("Predicted probability")), .y = shareAxis(tr("Observed frequency")), .marks = {diagonal()}};
    addCurves(panel, view, &Curves::reliability, true);
    return {.subtitle = subtitle, .panels = {panel}};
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
    // A rule other than the most probable class may answer with any confidence.
    const int firstBin =
        outcome->combiners.front().rule.isMostProbable() ? ConfidenceBins / view.data->classCount() : 0;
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

} // namespace

std::vector<ChartSpec> qualityCharts()
{
    return {{"roc", tr("How well is the class ranked?"),
             tr("ROC curves of the ensemble and its members on held-out rows"), rocChart},
            {"precision-recall", tr("What does recall cost?"), tr("Precision against recall on held-out rows"),
             precisionRecallChart},
            {"gains", tr("How many are found among the likeliest?"),
             tr("Cumulative gains of the ensemble on held-out rows"), gainsChart},
            {"reliability", tr("Are the probabilities honest?"),
             tr("Calibration of the ensemble and its members on held-out rows"), reliabilityChart},
            {"confidence", tr("Are mistakes less confident?"),
             tr("The ensemble's confidence in its right and wrong answers"), confidenceChart}};
}

} // namespace cawpe
