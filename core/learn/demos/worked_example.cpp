#include "core/combiners/alpha.h"
#include "core/combiners/weighting.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

// Figure 1 of Large, Lines and Bagnall (2019).
constexpr std::array Accuracies{0.8, 0.5, 0.75, 0.6, 0.9};
constexpr std::array Beliefs{0.48, 0.3, 0.3, 0.7, 0.9};
constexpr int Members = int(Accuracies.size());

QString keyOf(char letter, int member)
{
    return letter + QString::number(member + 1);
}

struct WorkedEnsemble {
    Numbers accuracies;
    /// Each member's probability of class A.
    Numbers beliefs;

    double chanceOfA(double alpha, VoteKind voteKind) const
    {
        Matrix rows(Members, 2);
        std::vector<MatrixView> members;
        for (int j = 0; j < Members; ++j) {
            rows(j, 0) = float(beliefs[j]);
            rows(j, 1) = float(1 - beliefs[j]);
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
    for (int j = 0; j < Members; ++j) {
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

SceneChart membersFigure(const WorkedEnsemble& committee, double alpha)
{
    const auto verdict = [&](int j) { return inkOfVerdict(committee.beliefs[j]); };
    SceneChart figure{
        {.title = tr("Five members look at one row"),
         .subtitle = tr("The row is really of class A"),
         .panels = {memberPanel(tr("Its probability of A"), committee.beliefs, verdict, true),
                    memberPanel(
                        tr("Its accuracy"), committee.accuracies, [](int) { return Ink{Ink::Muted}; }, true),
                    memberPanel(
                        fill(tr("Its weight at alpha %1"), alphaText(alpha)), cawpeWeights(committee.accuracies, alpha),
                        [](int) { return Ink{Ink::Strong}; }, false)},
         .legend = {{tr("Says A"), Ink::ofClass(0)}, {tr("Says B"), Ink::ofClass(1)}}}};
    figure.panel().marks.insert(figure.panel().marks.begin(), Rule{true, 0.5});
    figure.stretch = 6;
    figure.beforeAnswer = figure.chart;
    figure.beforeAnswer->panels.back().marks = {Note{0.5, 2, "?", {Ink::Accent}}};
    figure.drag = [](Touch touch) -> QMap<QString, double> {
        if (touch.panel > 1)
            return {};
        return {{keyOf(touch.panel == 0 ? 'p' : 'a', std::clamp(int(std::lround(touch.y)), 0, Members - 1)), touch.x}};
    };
    return figure;
}

Scene playWorkedExample(DemoContext& context)
{
    WorkedEnsemble committee;
    for (int j = 0; j < Members; ++j) {
        committee.accuracies.push_back(context.number(keyOf('a', j)));
        committee.beliefs.push_back(context.number(keyOf('p', j)));
    }
    const double alpha = context.number("alpha");
    const std::vector<std::tuple<QString, QString, double>> rules{
        {"vote", tr("Count the votes"), committee.chanceOfA(0, VoteKind::Votes)},
        {"weighted_vote", tr("Weigh the votes"), committee.chanceOfA(alpha, VoteKind::Votes)},
        {"average", tr("Average the probabilities"), committee.chanceOfA(0, VoteKind::Probabilities)},
        {"cawpe", tr("Weigh the probabilities (CAWPE)"), committee.chanceOfA(alpha, VoteKind::Probabilities)}};

    Scene scene{{membersFigure(committee, alpha)}};
    SceneChart verdicts{
        {.title = tr("What does the committee say?"), .panels = {{.x = shareAxis(tr("Support for class A"))}}}};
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

    const Numbers weights = cawpeWeights(committee.accuracies, alpha);
    scene.facts["top_weight"] = Fact::share(std::ranges::max(weights), 0);
    scene.facts["least_weight"] = Fact::share(std::ranges::min(weights), 0);
    scene.facts["votes_for_a"] =
        Fact::count(int(std::ranges::count_if(committee.beliefs, [](double belief) { return belief >= 0.5; })));
    return scene;
}

} // namespace

Demo workedExampleDemo()
{
    std::vector<Control> controls{Control::alpha(4)};
    for (int j = 0; j < Members; ++j) {
        controls.push_back(Control::share(keyOf('p', j), fill(tr("Member %1: P(A)"), j + 1), Beliefs[j],
                                          evenSteps(0, 1, 0.01), tr("The probability that it gives to class A.")));
        controls.push_back(Control::share(keyOf('a', j), fill(tr("Member %1: accuracy"), j + 1), Accuracies[j],
                                          evenSteps(0, 1, 0.01), tr("Its cross-validated accuracy.")));
    }
    return {.id = "worked-example",
            .controls = controls,
            .figures = {"members", "verdicts"},
            .facts = {"vote", "weighted_vote", "average", "cawpe", "top_weight", "least_weight", "votes_for_a"},
            .play = playWorkedExample,
            .isRandom = false,
            .isStacked = true};
}

} // namespace cawpe::lessons
