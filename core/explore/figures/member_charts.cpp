#include "core/explore/figures/member_charts.h"

#include "core/charts/marks.h"
#include "core/charts/tree_diagram.h"
#include "core/data/summary.h"
#include "core/explore/explanation.h"
#include "core/explore/row_story.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostBarsShown = 14;

using DescriptionPtr = std::shared_ptr<const ModelDescription>;
using Coefficient = ModelDescription::Coefficient;
using FeatureCurve = ModelDescription::Curve;

int chosenSplit(const View& view)
{
    return view.set.plan->splitOfCase(view.chosenCase());
}

/// The view with a member whose description has the part: the one that the user chose, or else the first that has it.
template <typename Part>
View viewWith(View view, Part ModelDescription::*part, const QString& what)
{
    const auto hasPart = [&] { return !((*describeShownMember(view)).*part).empty(); };
    view.requireMembers();
    if (!view.options.member.isEmpty()) {
        if (hasPart())
            return view;
        throw NotApplicable(fill(tr("%1 has no %2 to show."), view.set.members[shownMember(view)].name, what));
    }
    for (const Member& member : view.set.members) {
        view.options.member = member.id;
        if (hasPart())
            return view;
    }
    throw NotApplicable(fill(tr("No member has any %1 to show."), what));
}

QString titled(const View& view, const QString& pattern)
{
    return fill(pattern, view.set.members[shownMember(view)].name);
}

Chart treeChart(const View& asked)
{
    const View view = viewWith(asked, &ModelDescription::tree, tr("tree"));
    const DescriptionPtr description = describeShownMember(view);
    Chart chart = treeDiagram(description->tree, view.data->classes, view.options.toggledNodes);
    chart.caption = titled(view, tr("A decision tree of %1, with the training rows in each node"));
    chart.title = description->parts > 0 ? titled(view, tr("What does one tree of %1 ask?"))
                                         : titled(view, tr("What does %1 ask?"));
    if (view.data->classCount() <= MostBarsShown)
        chart.legend = classLegend(view.data->classes, LegendEntry::Swatch);
    return chart;
}

/// Toward the positive class, against the mean of the others.
double pullOf(const View& view, const std::vector<double>& byClass)
{
    const double own = byClass[view.set.goal.positive];
    return own - (std::reduce(byClass.begin(), byClass.end()) - own) / double(byClass.size() - 1);
}

Chart coefficientsChart(const View& asked)
{
    const View view = viewWith(asked, &ModelDescription::coefficients, tr("coefficients"));
    std::vector<Coefficient> coefficients = describeShownMember(view)->coefficients;
    // A large coefficient of a category that few rows are in says little about the table.
    std::ranges::stable_sort(coefficients, std::greater(),
                             [&](const Coefficient& one) { return std::abs(pullOf(view, one.byClass)) * one.spread; });
    const int positive = view.set.goal.positive;
    Panel panel{.x = {.title = fill(tr("Log-odds of %1"), classPhrase(*view.data, positive))}};
    Bars bars{.horizontal = true};
    for (const Coefficient& one :
         std::span(coefficients).first(std::min<std::size_t>(coefficients.size(), MostBarsShown))) {
        const double pull = pullOf(view, one.byClass);
        bars.bars.push_back({.position = double(bars.bars.size()),
                             .from = 0,
                             .to = pull,
                             .ink = pull > 0                       ? Ink::ofClass(positive)
                                    : view.data->classCount() == 2 ? Ink::ofClass(1 - positive)
                                                                   : Ink{Ink::Muted},
                             .tip = one.input + '\n' + roundedNumber(pull, 3)});
        panel.y.categories << one.input;
    }
    panel.marks = {bars, Rule{.vertical = true, .value = 0, .dashed = false}};
    return {.title = titled(view, tr("What pulls %1 which way?")),
            .subtitle =
                fill(tr("For one standard deviation, or for being in the category. %1 of %2, by effect on all rows"),
                     bars.bars.size(), groupedNumber(std::ssize(coefficients))),
            .panels = {panel},
            .caption = titled(view, tr("Coefficients of %1"))};
}

/// The squared pull, summed over the training rows.
double strengthOf(const View& view, const FeatureCurve::Step& step)
{
    return step.rows * std::pow(pullOf(view, step.byClass), 2);
}

/// Strongest first.
std::vector<FeatureCurve> rankedCurves(const View& view)
{
    std::vector<FeatureCurve> curves = describeShownMember(view)->curves;
    std::ranges::stable_sort(curves, std::greater(), [&](const FeatureCurve& curve) {
        double sum = 0;
        for (const FeatureCurve::Step& step : curve.steps)
            sum += strengthOf(view, step);
        return sum;
    });
    return curves;
}

Panel curvePanel(const View& view, FeatureCurve curve, Axis pulls)
{
    constexpr std::size_t MostCategoriesShown = 6;
    const Ink ink{Ink::Accent};
    Panel panel{.title = curve.feature, .y = std::move(pulls)};
    if (curve.categories.isEmpty()) {
        Line line{.ink = ink};
        for (const FeatureCurve::Step& step : curve.steps) {
            if (std::isnan(step.value)) {
                panel.marks.emplace_back(
                    Rule{.vertical = false, .value = pullOf(view, step.byClass), .label = tr("Blank")});
            } else {
                line.x.push_back(step.value);
                line.y.push_back(pullOf(view, step.byClass));
            }
        }
        if (const auto column = std::ranges::find(view.data->features, curve.feature, &Column::name);
            column != view.data->features.end() && !line.x.empty())
            panel.x.ticks = timeTicks(**column, line.x.front(), line.x.back());
        panel.marks.emplace_back(line);
        return panel;
    }
    std::ranges::stable_sort(curve.steps, std::greater(),
                             [&](const FeatureCurve::Step& step) { return strengthOf(view, step); });
    if (curve.steps.size() > MostCategoriesShown)
        panel.title = fill(tr("%1, %2 of %3"), curve.feature, MostCategoriesShown, curve.steps.size());
    Bars bars{.horizontal = true};
    std::swap(panel.x, panel.y);
    for (const FeatureCurve::Step& step :
         std::span(curve.steps).first(std::min(curve.steps.size(), MostCategoriesShown))) {
        panel.y.categories << (std::isnan(step.value) ? tr("(blank)") : curve.categories[int(step.value)]);
        bars.bars.push_back(
            {.position = double(bars.bars.size()), .from = 0, .to = pullOf(view, step.byClass), .ink = ink});
    }
    panel.marks = {bars};
    return panel;
}

/// One scale for all, so that a weak feature looks weak. Its three ticks fit the narrowest panel.
Axis sharedPullAxis(const View& view, const std::vector<FeatureCurve>& curves)
{
    constexpr double LeastReach = 0.1;
    double reach = LeastReach;
    for (const FeatureCurve& curve : curves) {
        for (const FeatureCurve::Step& step : curve.steps)
            reach = std::max(reach, std::abs(pullOf(view, step.byClass)));
    }
    reach = reach < 1 ? std::ceil(reach / LeastReach) * LeastReach : std::ceil(reach);
    const QString text = roundedNumber(reach, 3);
    return {.title = tr("Log-odds"),
            .min = -reach,
            .max = reach,
            .ticks = {{-reach, u'−' + text}, {0, "0"}, {reach, text}}};
}

Chart curvesChart(const View& asked)
{
    constexpr std::size_t MostCurvesShown = 6;
    const View view = viewWith(asked, &ModelDescription::curves, tr("curves"));
    std::vector<FeatureCurve> curves = rankedCurves(view);
    const auto all = std::ssize(curves);
    curves.resize(std::min(curves.size(), MostCurvesShown));
    const Axis pulls = sharedPullAxis(view, curves);
    Chart chart{.title = titled(view, tr("What does each feature add to %1?")),
                .subtitle = fill(tr("Log-odds of %1, with no pairs. The strongest %2 of %3"),
                                 classPhrase(*view.data, view.set.goal.positive), curves.size(), groupedNumber(all)),
                .caption = titled(view, tr("What single features add in %1"))};
    for (const FeatureCurve& curve : curves)
        chart.panels.push_back(curvePanel(view, curve, pulls));
    return chart;
}

QString curvesText(const View& view)
{
    TextTable table{{tr("Feature"), tr("Least"), tr("Most")}};
    for (const FeatureCurve& curve : rankedCurves(view)) {
        const auto pull = [&](const FeatureCurve::Step& step) { return pullOf(view, step.byClass); };
        const auto [least, most] = std::ranges::minmax(curve.steps, {}, pull);
        table.rows.push_back({curve.feature, roundedNumber(pull(least), 3), roundedNumber(pull(most), 3)});
    }
    return fill(tr("What each feature adds to the log-odds of %1. The chart \"curves\" shows where.\n"),
                classPhrase(*view.data, view.set.goal.positive)) +
           table.toPlainText();
}

Chart neighboursChart(const View& asked)
{
    const View view = viewWith(asked, &ModelDescription::neighbours, tr("neighbours"));
    const DescriptionPtr description = describeShownMember(view);
    const Rows train = view.set.plan->trainRows(chosenSplit(view));
    Panel panel{.x = {.title = tr("Distance from the chosen row"), .min = 0}};
    Bars dots{.horizontal = true, .asDots = true};
    std::vector<int> votes(view.data->classCount());
    for (const auto& [position, distance] : description->neighbours) {
        ++votes[train.label(position)];
        if (dots.bars.size() == MostBarsShown)
            continue;
        panel.y.categories << fill("%1 · %2", rowName(*view.data, train.indices()[position]),
                                   view.data->classes[train.label(position)]);
        dots.bars.push_back({.position = double(dots.bars.size()),
                             .from = 0,
                             .to = distance,
                             .ink = Ink::ofClass(train.label(position)),
                             .tip = panel.y.categories.last() + '\n' + roundedNumber(distance, 3)});
    }
    QStringList tally;
    for (int label = 0; label < std::ssize(votes); ++label) {
        if (votes[label] > 0)
            tally << fill(tr("%1 for %2"), votes[label], view.data->classes[label]);
    }
    panel.marks = {dots};
    return {.title = titled(view, tr("Which rows does %1 ask?")),
            .subtitle = fill(tr("The nearest training rows vote: %1"), listed(tally, 4)),
            .panels = {panel},
            .caption = fill("%1. %2", titled(view, tr("The neighbours that %1 consults for one row")),
                            RowStory(*view.outcome(), view.chosenCase()).heading())};
}

Chart roundsChart(const View& asked)
{
    const View view = viewWith(asked, &ModelDescription::heldOutLossByRound, tr("rounds or parts"));
    const DescriptionPtr description = describeShownMember(view);
    std::vector<double> rounds(description->heldOutLossByRound.size());
    std::iota(rounds.begin(), rounds.end(), 1);
    Panel panel{.x = {.title = description->parts > 0 ? tr("Trees") : tr("Rounds"), .format = Axis::Integer, .min = 0},
                .y = metricAxis(Metric::Nll)};
    if (description->trainLossByRound.size() == rounds.size())
        panel.marks.emplace_back(
            Line{.name = tr("Training rows"), .ink = {Ink::Muted}, .x = rounds, .y = description->trainLossByRound});
    panel.marks.emplace_back(Line{.name = tr("Held-out rows of this split"),
                                  .ink = Ink::member(view.set.members[shownMember(view)].colour),
                                  .x = rounds,
                                  .y = description->heldOutLossByRound});
    return {.title = titled(view, tr("How does %1 improve as it grows?")),
            .panels = {panel},
            .caption = titled(view, tr("Loss of %1 by round"))};
}

QString coefficientsText(const std::vector<Coefficient>& coefficients, const QStringList& classes)
{
    TextTable table{QStringList{tr("Input")} + classes};
    for (const Coefficient& one : coefficients) {
        QStringList& row = table.rows.emplace_back(QStringList{one.input});
        for (const double value : one.byClass)
            row << roundedNumber(value, 3);
    }
    return tr("Each class's score moves this far for one standard deviation, or for being in the category.\n") +
           table.toPlainText();
}

} // namespace

int shownMember(const View& view)
{
    view.requireMembers();
    const auto found = std::ranges::find(view.set.members, view.options.member, &Member::id);
    return found == view.set.members.end() ? 0 : int(found - view.set.members.begin());
}

DescriptionPtr describeShownMember(const View& view)
{
    view.requireModels();
    const int member = shownMember(view);
    const ModelPtr model = view.findSplitModel(member, chosenSplit(view));
    if (!model)
        throw Pending();
    const auto describe = [](const Progress& progress, const ModelPtr& fitted, const PlanPtr& plan, int chosen,
                             int part) {
        const int split = plan->splitOfCase(chosen);
        std::vector<int> heldOut = plan->splits()[split].test;
        std::swap(heldOut.front(), heldOut[chosen - plan->firstCase(split)]);
        return describeModel(*fitted, {.train = plan->trainRows(split),
                                       .heldOut = Rows(plan->data(), heldOut),
                                       .part = part,
                                       .stop = progress.stopToken()});
    };
    return view.queries->get({view.set.members[member].predictions->seconds / 50, view.set.members[member].id},
                             describe, model, view.set.plan, view.chosenCase(), view.options.part);
}

QString choicesSentence(const ModelDescription& description)
{
    QStringList choices;
    for (const auto& [setting, value] : description.chosen.toStdMap())
        choices << fill("%1 = %2", setting, value);
    return choices.isEmpty() ? QString() : fill(tr("It chose %1."), listed(choices));
}

QString descriptionText(const View& view)
{
    const DescriptionPtr description = describeShownMember(view);
    const Member& member = view.set.members[shownMember(view)];
    QStringList parts{fill(tr("%1, fitted on the %2 of split %3. %4"), member.name,
                           counted(std::ssize(view.set.plan->splits()[chosenSplit(view)].train), tr("%1 training row"),
                                   tr("%1 training rows")),
                           chosenSplit(view) + 1, choicesSentence(*description))
                          .trimmed() +
                      '\n'};
    if (!description->tree.empty())
        parts << (description->parts > 0 ? fill(tr("The first of its %1 trees:\n"), description->parts) : QString()) +
                     treeText(description->tree, view.data->classes);
    if (!description->coefficients.empty())
        parts << coefficientsText(description->coefficients, view.data->classes);
    if (!description->curves.empty())
        parts << curvesText(view);
    if (!description->neighbours.empty())
        parts << fill(tr("It keeps the training rows. For %1: %2.\n"),
                      rowName(*view.data, view.set.plan->caseRows()[view.chosenCase()]),
                      neighboursChart(view).subtitle);
    if (const std::vector<double>& losses = description->heldOutLossByRound; !losses.empty())
        parts << fill(
            tr("Its NLL on the held-out rows goes from %1 after the first round or part to %2 after all %3.\n"),
            fixedNumber(losses.front(), 3), fixedNumber(losses.back(), 3), losses.size());
    if (parts.size() == 1)
        parts << tr(
            "What it learned has no form that can be read. The chart \"feature-effect\" shows how it answers.\n");
    return parts.join('\n');
}

std::vector<ChartSpec> memberCharts()
{
    return {{"tree", tr("What does the tree ask?"), tr("A member's decision tree"), treeChart},
            {"coefficients", tr("What pulls a linear member which way?"), tr("Coefficients of a linear member"),
             coefficientsChart},
            {"curves", tr("What does each feature add?"), tr("Curves of an additive member"), curvesChart},
            {"neighbours", tr("Which rows are asked?"), tr("Nearest neighbours of one row"), neighboursChart},
            {"rounds", tr("How does a member improve as it grows?"), tr("Loss of a member by round"), roundsChart}};
}

} // namespace cawpe
