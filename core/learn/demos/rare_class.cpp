#include "core/evaluation/outcome.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

constexpr int RareClassExperiments = 20;
constexpr int RareClassTrainRows = 400;
constexpr int TestRows = 2000;
constexpr int Common = 0;
constexpr int Rare = 1;
/// The last is a tree that may not split, which gives every row the classes' shares.
constexpr auto MemberRecipes = "logistic:penalty=0.5,naive-bayes,knn:k=15,cart:leaf=400";

/// Two round clouds that overlap.
std::vector<Spot> drawClouds(int rows, double rareShare, Seed seed)
{
    constexpr double Spread = 0.27;
    Rng rng(seed);
    std::vector<Spot> spots;
    for (int row = 0; row < rows; ++row) {
        const int label = row < std::lround(rareShare * rows) ? Rare : Common;
        const double centre = label == Rare ? 0.2 : -0.2;
        spots.push_back({.x = centre + Spread * rng.normal(), .y = centre + Spread * rng.normal(), .label = label});
    }
    return spots;
}

DemoSplit splitOf(const DemoContext& context, int number)
{
    const Seed seed = context.seed().child(number);
    return {context, drawClouds(RareClassTrainRows, context.number("rare"), seed.named("train")),
            drawClouds(TestRows, context.number("rare"), seed.named("test")), number};
}

Goal goalOf(const QString& id, double cost)
{
    return {.metric = *std::ranges::find(GoalMetrics, id, metricId), .positive = Rare, .costs = {1, cost}};
}

Outcome outcomeFor(PredictionSet set, const Goal& goal)
{
    set.goal = goal;
    return Outcome::of(std::move(set), {});
}

/// What a rule's answers come to on the test rows.
enum Result { CommonRight, RareRight, Accuracy, CostOfHundred };

Numbers resultsOf(const Outcome& outcome, const DecisionRule& rule)
{
    const std::vector<int>& labels = outcome.plan().caseLabels();
    const std::vector<int> decided = rule.decide(outcome.cases.view());
    const auto counts = confusionCounts(labels, decided, 2);
    const auto recall = [&](int label) {
        return double(counts[label][label]) / (counts[label][Common] + counts[label][Rare]);
    };
    return {recall(Common), recall(Rare), accuracy(labels, decided),
            100 * pooledScore(Metric::Cost, {{labels, outcome.cases, decided}}, {}, outcome.set.goal)};
}

Chart regionsChart(const DemoSplit& split, const std::vector<Matrix>& grids, const Outcome& outcome)
{
    const FittedCombiner& combiner = outcome.combiners.front();
    const Matrix blended = blend(std::vector<MatrixView>(grids.begin(), grids.end()), combiner.weights);
    Panel panel = planePanel();
    std::vector<int> rareLast = indices(RareClassTrainRows);
    std::ranges::reverse(rareLast);
    panel.marks = {planeRegions(combiner.rule.preferences(blended), outcome.data().classes),
                   planePoints(split.train().subset(rareLast), 3)};
    return {.title = tr("Where does CAWPE say B?"),
            .subtitle =
                fill(tr("Wherever its probability of B is above %1"), percent(combiner.rule.threshold(Rare), 0)),
            .panels = {panel},
            .legend = classLegend({tr("A, common"), tr("B, rare")})};
}

SceneChart recallFigure(const Numbers& results, const QString& subtitle)
{
    Bars bars;
    for (const auto& [result, ink] :
         {std::pair{Accuracy, Ink{Ink::Muted}}, {CommonRight, Ink::ofClass(Common)}, {RareRight, Ink::ofClass(Rare)}})
        bars.bars.push_back({.position = double(bars.bars.size()),
                             .from = 0,
                             .to = results[result],
                             .ink = ink,
                             .label = formatShare(results[result], 0)});
    Panel panel{.x = {.categories = {tr("All rows"), tr("Rows of A"), tr("Rows of B")}},
                .y = shareAxis(tr("Answered rightly")),
                .marks = {bars}};
    panel.y.max = 1.08; // Room for a label above a full bar.
    SceneChart figure{{.title = tr("How often is it right?"), .subtitle = subtitle, .panels = {panel}}};
    figure.beforeAnswer = figure.chart;
    bars.bars.resize(1);
    figure.beforeAnswer->panels.front().marks = {bars, Note{.x = 1, .y = 0.5, .text = "?", .ink = {Ink::Accent}},
                                                 Note{.x = 2, .y = 0.5, .text = "?", .ink = {Ink::Accent}}};
    return figure;
}

/// The mean cost at every threshold, with the ensemble's own marked.
SceneChart costFigure(const std::vector<Outcome>& outcomes, double costHere, const QString& subtitle)
{
    Line curve{.ink = {Ink::Strong}, .x = evenSteps(0.01, 0.7, 0.01), .width = 3};
    for (const double threshold : curve.x) {
        Numbers costs;
        for (const Outcome& outcome : outcomes)
            costs.push_back(resultsOf(outcome, DecisionRule::atThreshold(threshold, Rare))[CostOfHundred]);
        curve.y.push_back(mean(costs));
    }
    SceneChart figure{
        {.title = tr("What does each threshold cost?"),
         .subtitle = subtitle,
         .panels = {{.x = {.title = tr("Say B when its probability is above"),
                           .format = Axis::Percent,
                           .min = 0,
                           .max = curve.x.back()},
                     .y = {.title = tr("Cost for 100 rows"), .min = 0, .max = 1.15 * std::ranges::max(curve.y)}}}}};
    figure.hideWhatFollows();
    const double threshold = outcomes.front().combiners.front().rule.threshold(Rare);
    figure.panel().marks = {
        Rule{.vertical = true,
             .value = threshold,
             .ink = {Ink::Accent},
             .label = fill(tr("Its threshold, %1"), percent(threshold, 0))},
        curve,
        Points{.points = {
                   {.x = float(threshold), .y = float(costHere), .ink = {Ink::Accent}, .size = 6.5, .ringed = true}}}};
    return figure;
}

Scene playRareClass(DemoContext& context)
{
    const QStringList names{tr("Logistic"), tr("Naive Bayes"), tr("15-NN"), tr("Ignores x and y")};
    const std::vector<Recipe> recipes = Recipe::parseList(MemberRecipes);
    const Goal goal = goalOf(context.word("goal"), context.number("cost"));
    std::vector<Outcome> outcomes;
    Repeats results;
    Repeats plainResults;
    std::array<Repeats, 2> merits;
    for (const PredictionSet& set :
         context.repeated(RareClassExperiments, [&](int i) { return splitOf(context, i).run(recipes); })) {
        const Outcome& outcome = outcomes.emplace_back(outcomeFor(set, goal));
        results.push_back(resultsOf(outcome, outcome.combiners.front().rule));
        plainResults.push_back(resultsOf(outcome, {}));
        for (int i = 0; const char* id : {"accuracy", "balanced_accuracy"})
            merits[i++].push_back(outcomeFor(set, goalOf(id, 1)).set.merits(0));
    }
    const Numbers means = meansOf(results);
    const QString subtitle = fill(tr("On fresh rows, over %1"), counted(std::ssize(results), tr("%1 generated dataset"),
                                                                        tr("%1 generated datasets")));

    const DemoSplit first = splitOf(context, 0);
    const auto grids = context.kept("grids", [&] {
        const Dataset grid = planeGrid(first.train().data());
        std::vector<Matrix> each;
        for (const Recipe& recipe : recipes)
            each.push_back(first.fit(recipe.toText())->predict(Rows(grid), context.stop()));
        return each;
    });
    SceneChart regions{regionsChart(first, *grids, outcomes.front())};
    regions.beforeAnswer = regions.chart;
    regions.beforeAnswer->subtitle.clear();
    std::vector<Mark>& marks = regions.beforeAnswer->panels.front().marks;
    marks.front() = planeOutline();

    SceneChart weights{
        {.title = tr("Who gets the say?"), .subtitle = tr("At alpha 4, with each member's cross-validated score")}};
    Numbers idleWeights;
    for (const QString& title : {tr("Scored by accuracy"), tr("Scored by balanced accuracy")}) {
        const Numbers scores = meansOf(merits[idleWeights.size()]);
        const Numbers shares = cawpeWeights(scores, DefaultAlpha);
        weights.chart.panels.push_back(weightsPanel(withAccuracies(names, scores), shares, title));
        idleWeights.push_back(shares.back());
    }
    weights.beforeAnswer = weights.chart;
    for (Panel& panel : weights.beforeAnswer->panels) {
        panel.y.categories = names;
        panel.marks = {Note{.x = panel.x.max / 2, .y = 1.5, .text = "?", .ink = {Ink::Accent}}};
    }
    return {.figures = {regions, recallFigure(means, subtitle), weights,
                        costFigure(outcomes, means[CostOfHundred], subtitle)},
            .facts = {{"accuracy", Fact::share(means[Accuracy], 0)},
                      {"found", Fact::share(means[RareRight], 0)},
                      {"common_right", Fact::share(means[CommonRight], 0)},
                      {"threshold", Fact::share(outcomes.front().combiners.front().rule.threshold(Rare), 0)},
                      {"paid", Fact::number(means[CostOfHundred], 1)},
                      {"paid_at_half", Fact::number(meansOf(plainResults)[CostOfHundred], 1)},
                      {"idle_weight", Fact::share(idleWeights.front(), 0)},
                      {"idle_balanced", Fact::share(idleWeights.back(), 0)}}};
}

} // namespace

Demo rareClassDemo()
{
    std::vector<Option> goals;
    for (const Metric metric : {Metric::Accuracy, Metric::BalancedAccuracy, Metric::Cost})
        goals.push_back({metricId(metric), metricName(metric)});
    return {.id = "rare-class",
            .controls = {Control::choice("goal", tr("Goal"), goals,
                                         tr("The score that sets the weights and the threshold."))
                             .withoutRefit(),
                         Control::share("rare", tr("Rows of B"), 0.05, {0.03, 0.05, 0.1, 0.2, 0.3, 0.5},
                                        tr("The share of the rows that are of class B.")),
                         Control::among("cost", tr("Cost of missing a B"), 9, {1, 2, 3, 4, 6, 9, 14, 19, 29, 49},
                                        tr("A false alarm costs 1."))
                             .withoutRefit()},
            .figures = {"regions", "recall", "weights", "costs"},
            .facts = {"accuracy", "found", "common_right", "threshold", "paid", "paid_at_half", "idle_weight",
                      "idle_balanced"},
            .play = playRareClass};
}

} // namespace cawpe::lessons
