#include "core/charts/working.h"
#include "core/combiners/alpha.h"
#include "core/combiners/weighting.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

// Figure 1 of Large, Lines and Bagnall (2019).
constexpr std::array Accuracies{0.8, 0.5, 0.75, 0.6, 0.9};
constexpr std::array Probabilities{0.48, 0.3, 0.3, 0.7, 0.9};
constexpr int WorkedMembers = int(Accuracies.size());

QString keyOf(char letter, int member)
{
    return letter + QString::number(member + 1);
}

struct WorkedEnsemble {
    Numbers accuracies;
    /// Each member's probability of class A.
    Numbers probabilities;

    double chanceOfA(double alpha, VoteKind voteKind) const
    {
        Matrix rows(WorkedMembers, 2);
        std::vector<MatrixView> members;
        for (int j = 0; j < WorkedMembers; ++j) {
            rows(j, 0) = float(probabilities[j]);
            rows(j, 1) = float(1 - probabilities[j]);
            members.push_back(rows.view().slice(j, 1));
        }
        return blend(members, cawpeWeights(accuracies, alpha), voteKind)(0, 0);
    }
};

Ink inkOfVerdict(double chanceOfA)
{
    return Ink::ofClass(chanceOfA >= 0.5 ? 0 : 1);
}

Panel memberPanel(const QString& title, const Numbers& values, const std::function<Ink(int)>& inkOf, bool hasGrips)
{
    Panel panel{.title = title, .x = shareAxis({})};
    panel.x.max = 1.35; // Room for a label past a full bar.
    panel.x.ticks = {{0, "0"}, {0.5, "50%"}, {1, "100%"}};
    for (int j = 0; j < WorkedMembers; ++j) {
        panel.y.categories << fill(tr("Member %1"), j + 1);
        panel.marks.emplace_back(
            Bars{.bars = {{double(j), 0, values[j], inkOf(j)}}, .horizontal = true, .thickness = 0.5});
        if (hasGrips)
            panel.marks.emplace_back(Points{.points = {{float(values[j]), float(j), inkOf(j), 6, -1, true}}});
        panel.marks.emplace_back(
            Note{values[j] + (hasGrips ? 0.06 : 0), double(j), percent(values[j], 0), {Ink::Strong}, Qt::AlignRight});
    }
    return panel;
}

SceneChart membersFigure(const WorkedEnsemble& ensemble, double alpha)
{
    const auto verdict = [&](int j) { return inkOfVerdict(ensemble.probabilities[j]); };
    SceneChart figure{
        {.title = tr("Five members look at one row"),
         .subtitle = tr("The row is really of class A"),
         .panels = {memberPanel(tr("Its probability of A"), ensemble.probabilities, verdict, true),
                    memberPanel(
                        tr("Its accuracy"), ensemble.accuracies, [](int) { return Ink{Ink::Muted}; }, true),
                    memberPanel(
                        fill(tr("Its weight at alpha %1"), alphaText(alpha)), cawpeWeights(ensemble.accuracies, alpha),
                        [](int) { return Ink{Ink::Strong}; }, false)},
         .legend = {{tr("Says A"), Ink::ofClass(0)}, {tr("Says B"), Ink::ofClass(1)}}}};
    figure.panel().marks.insert(figure.panel().marks.begin(), Rule{true, 0.5});
    figure.stretch = 6;
    figure.beforeAnswer = figure.chart;
    figure.beforeAnswer->panels.back().marks = {Note{0.5, 2, "?", {Ink::Accent}}};
    figure.drag = [](Touch touch) -> QMap<QString, double> {
        if (touch.panel > 1)
            return {};
        return {{keyOf(touch.panel == 0 ? 'p' : 'a', std::clamp(int(std::lround(touch.y)), 0, WorkedMembers - 1)),
                 touch.x}};
    };
    return figure;
}

/// The table of the arithmetic. Before the answer, it stops short of `firstHidden`.
SceneChart workingFigure(const WorkedEnsemble& ensemble, double alpha, Working::Column firstHidden)
{
    Working working{.alpha = alpha, .scoreName = tr("Accuracy"), .className = "A"};
    for (int j = 0; j < WorkedMembers; ++j)
        working.members.push_back({.name = fill(tr("Member %1"), j + 1),
                                   .score = ensemble.accuracies[j],
                                   .probability = ensemble.probabilities[j],
                                   .ink = Ink::member(j)});
    SceneChart figure{{.title = tr("CAWPE's arithmetic, from left to right"),
                       .subtitle = tr("The last sum is the ensemble's probability, P, of class A"),
                       .panels = {working.table()}}};
    figure.beforeAnswer = figure.chart;
    figure.beforeAnswer->panels = {working.table(firstHidden)};
    figure.drag = [](Touch touch) -> QMap<QString, double> {
        const auto column = int(std::floor(touch.x));
        const int member = int(std::lround(touch.y)) - Working::HeadRows;
        if ((column != Working::Score && column != Working::Probability) || member < 0 || member >= WorkedMembers)
            return {};
        return {{keyOf(column == Working::Score ? 'a' : 'p', member), (touch.x - column) / Working::BarRoom}};
    };
    return figure;
}

Scene playWorkedExample(DemoContext& context)
{
    WorkedEnsemble ensemble;
    for (int j = 0; j < WorkedMembers; ++j) {
        ensemble.accuracies.push_back(context.number(keyOf('a', j)));
        ensemble.probabilities.push_back(context.number(keyOf('p', j)));
    }
    const double alpha = context.number("alpha");
    const std::vector<std::tuple<QString, QString, double>> rules{
        {"vote", tr("Count the votes"), ensemble.chanceOfA(0, VoteKind::Votes)},
        {"weighted_vote", tr("Weigh the votes"), ensemble.chanceOfA(alpha, VoteKind::Votes)},
        {"average", tr("Average the probabilities"), ensemble.chanceOfA(0, VoteKind::Probabilities)},
        {"cawpe", tr("Weigh the probabilities (CAWPE)"), ensemble.chanceOfA(alpha, VoteKind::Probabilities)}};

    Scene scene{{membersFigure(ensemble, alpha)}};
    SceneChart verdicts{
        {.title = tr("What does the ensemble say?"), .panels = {{.x = shareAxis(tr("Support for class A"))}}}};
    Bars bars{.horizontal = true, .thickness = 0.6};
    std::vector<Mark> labels;
    for (const auto& [id, name, chance] : rules) {
        verdicts.panel().y.categories << name;
        const QString label = fill(chance >= 0.5 ? tr("%1: says A, right") : tr("%1: says B, wrong"), percent(chance));
        const auto place = double(bars.bars.size());
        bars.bars.push_back({place, 0, chance, inkOfVerdict(chance)});
        labels.emplace_back(Note{std::max(0.5, chance) + 0.005, place, label, {Ink::Strong}, Qt::AlignRight});
        scene.facts[id] = Fact::share(chance);
    }
    verdicts.panel().x.max = 1.4; // Room for the verdict past a full bar.
    verdicts.panel().x.ticks = {{0, "0"}, {0.25, "25%"}, {0.5, "50%"}, {0.75, "75%"}, {1, "100%"}};
    const Rule half{true, 0.5, {Ink::Strong}};
    verdicts.panel().marks = {half};
    verdicts.hideWhatFollows();
    verdicts.panel().marks = {bars, half};
    std::ranges::copy(labels, std::back_inserter(verdicts.panel().marks));
    verdicts.stretch = 5;
    scene.figures.push_back(verdicts);
    scene.figures.push_back(workingFigure(ensemble, alpha, Working::Power));
    scene.figures.push_back(workingFigure(ensemble, alpha, Working::Product));

    const Numbers weights = cawpeWeights(ensemble.accuracies, alpha);
    scene.facts["top_weight"] = Fact::share(std::ranges::max(weights), 0);
    scene.facts["least_weight"] = Fact::share(std::ranges::min(weights), 0);
    for (int j = 0; j < WorkedMembers; ++j) {
        scene.facts[keyOf('w', j)] = Fact::number(weights[j], 3);
        scene.facts[keyOf('c', j)] = Fact::number(weights[j] * ensemble.probabilities[j], 3);
    }
    scene.facts["ratio"] = Fact::number(std::ranges::max(weights) / std::ranges::min(weights), 1);
    scene.facts["votes_for_a"] = Fact::count(
        int(std::ranges::count_if(ensemble.probabilities, [](double probability) { return probability >= 0.5; })));
    return scene;
}

} // namespace

Demo workedExampleDemo()
{
    std::vector<Control> controls{Control::alpha(4)};
    for (int j = 0; j < WorkedMembers; ++j) {
        controls.push_back(Control::share(keyOf('p', j), fill(tr("Member %1: P(A)"), j + 1), Probabilities[j],
                                          evenSteps(0, 1, 0.01), tr("The probability that it gives to class A.")));
        controls.push_back(Control::share(keyOf('a', j), fill(tr("Member %1: accuracy"), j + 1), Accuracies[j],
                                          evenSteps(0, 1, 0.01), tr("Its cross-validated accuracy.")));
    }
    return {.id = "worked-example",
            .controls = controls,
            .figures = {"members", "verdicts", "weights", "working"},
            .facts = {"vote", "weighted_vote", "average", "cawpe", "top_weight", "least_weight", "votes_for_a", "ratio",
                      "w1", "w2", "w3", "w4", "w5", "c1", "c2", "c3", "c4", "c5"},
            .play = playWorkedExample,
            .isRandom = false,
            .isStacked = true,
            .extraFigures = 2};
}

} // namespace cawpe::lessons
