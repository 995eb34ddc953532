#include "core/learners/ensembles/adaboost.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"
#include "core/learners/registry.h"

namespace cawpe::lessons {
namespace {

constexpr int MostRounds = 60;

/// A run of AdaBoost, round by round. It goes one round further than is shown, for the weights that come next.
struct Boosting {
    DemoSplit split;
    std::vector<bool> isFlipped;
    std::vector<BoostRound> rounds;
    Repeats weights;
    std::vector<Matrix> votes;
    Numbers trainErrors;
    Numbers testErrors;
};

Boosting boost(const DemoContext& context, double flipped)
{
    const auto draw = [&](int rows, const char* name) {
        return generateSpots({context.word("shape"), rows, context.number("noise")}, context.seed().named(name));
    };
    std::vector<Spot> spots = draw(context.integer("rows"), "train");
    const int classes = spots.back().label + 1;
    Rng(context.seed()).shuffle(spots);
    std::vector<bool> isFlipped(spots.size());
    for (int i = 0; i < std::lround(flipped * double(spots.size())); ++i) {
        spots[i].label = (spots[i].label + 1) % classes;
        isFlipped[i] = true;
    }
    Boosting run{DemoSplit(context, spots, draw(1000, "test")), isFlipped};
    const auto observe = [&](const BoostRound& round, std::span<const double> weights) {
        run.rounds.push_back(round);
        run.weights.emplace_back(weights.begin(), weights.end());
    };
    const Rows train = run.split.train();
    const auto model = adaBoost(*createLearner(Recipe::parse("cart:depth=" + context.word("depth"))), train,
                                {MostRounds + 1}, context.seed(), context.stop(), observe);
    const Dataset grid = planeGrid(train.data());
    model->predictStages(
        Rows(grid), [&](int, const Matrix& vote) { run.votes.push_back(vote); }, context.stop());
    for (const double accuracy : run.split.accuracyByStage(*model, train))
        run.trainErrors.push_back(1 - accuracy);
    for (const double accuracy : run.split.accuracyByStage(*model, run.split.test()))
        run.testErrors.push_back(1 - accuracy);
    return run;
}

Points weighted(const Rows& train, const Numbers& weights, const std::vector<bool>& ringed)
{
    Points points = planePoints(train);
    const double usual = train.size() > 60 ? 4 : 7.5;
    for (int i = 0; i < train.size(); ++i) {
        points.points[i].size = float(std::clamp(usual * std::sqrt(weights[i] * train.size()), 1.2, 22.0));
        points.points[i].ringed = ringed[i];
    }
    std::ranges::stable_sort(points.points, std::greater(), &Point::size);
    return points;
}

double weightOf(const Numbers& weights, const std::vector<bool>& chosen)
{
    return std::inner_product(weights.begin(), weights.end(), chosen.begin(), 0.0);
}

SceneChart errorsFigure(const Boosting& run, int round)
{
    SceneChart figure{{tr("How often is the vote wrong?"),
                       {},
                       {{{}, {tr("Round"), Axis::Integer, 0, MostRounds + 1}, {tr("Error"), Axis::Percent, 0, 0.6}}}}};
    figure.hideWhatFollows();
    figure.panel().marks = {
        handleAt(round, {}), countedLine({tr("Training points"), {Ink::Muted}}, run.trainErrors),
        countedLine({.name = tr("Fresh points"), .ink = {Ink::Accent}, .width = 3}, run.testErrors)};
    markPoint(figure.panel(), round, run.testErrors[round - 1], percent(run.testErrors[round - 1], 0), {Ink::Accent});
    figure.drag = dragAlongX("round");
    return figure;
}

Scene playAdaBoost(DemoContext& context)
{
    const auto run = context.kept("run", [&] { return boost(context, context.number("flipped")); });
    const int kept = int(run->rounds.size());
    const int round = std::min(context.integer("round"), kept);
    const BoostRound& current = run->rounds[round - 1];
    const Numbers& weights = run->weights[round - 1];
    const Numbers& nextWeights = run->weights[std::min(round, kept - 1)];
    const Rows train = run->split.train();
    const Dataset grid = planeGrid(train.data());
    const std::vector<int> decided = decisions(current.member->predict(train, context.stop()));
    std::vector<bool> isMissed;
    for (int i = 0; i < train.size(); ++i)
        isMissed.push_back(decided[i] != train.label(i));
    const auto plane = [](const QString& title, const QString& subtitle, std::vector<Mark> marks) {
        Chart chart{title, subtitle, {planePanel()}};
        chart.panels.front().marks = std::move(marks);
        return chart;
    };
    const auto regionsOf = [&](const BoostRound& one) {
        Raster regions = planeRegions(one.member->predict(Rows(grid), context.stop()), grid.classes);
        std::ranges::fill(regions.strength, 0.6F);
        return regions;
    };

    const SceneChart stump{
        plane(fill(tr("Round %1"), round),
              fill(tr("Its mistakes are ringed, and hold %1 of the weight"), percent(current.error, 0)),
              {regionsOf(current), weighted(train, weights, isMissed)})};
    const QString nextTitle = fill(tr("The weights for round %1"), round + 1);
    const SceneChart next{
        round < kept
            ? plane(nextTitle,
                    fill(tr("The same points now hold %1, and the cut moves"),
                         percent(weightOf(nextWeights, isMissed), 0)),
                    {regionsOf(run->rounds[round]), weighted(train, nextWeights, isMissed)})
            : Chart{.title = nextTitle, .message = tr("Boosting has stopped: a further member has nothing to add.")},
        Chart{.title = nextTitle, .message = tr("Predict first")}};
    const QString voteTitle = fill(tr("The vote after %1"), counted(round, tr("%1 round"), tr("%1 rounds")));
    Raster voteRegions = planeRegions(run->votes[round - 1], grid.classes);
    std::ranges::fill(voteRegions.strength, 0.6F);
    const SceneChart vote{
        plane(voteTitle, {}, {voteRegions, planePoints(train)}),
        plane(tr("The vote after 1 round"), {}, {regionsOf(run->rounds.front()), planePoints(train)})};
    const QString flippedNote = tr("Ringed points have a wrong label. Area is weight");
    const SceneChart flipped{
        plane(fill(tr("The weights in round %1"), round), flippedNote,
              {voteRegions, weighted(train, weights, run->isFlipped)}),
        plane(tr("The weights in round 1"), flippedNote, {weighted(train, run->weights.front(), run->isFlipped)})};
    SceneChart errors = errorsFigure(*run, round);
    if (context.number("flipped") > 0) {
        const auto clean = context.kept("clean", [&] { return boost(context, 0).testErrors; });
        errors.panel().marks.emplace_back(
            countedLine({.name = tr("With right labels"), .ink = {Ink::Good}, .dashed = true}, *clean));
    }
    return {{stump, next, vote, flipped, errors},
            {{"error", Fact::share(current.error, 0)},
             {"say", Fact::number(current.say, 2)},
             {"missed_next", Fact::share(weightOf(nextWeights, isMissed), 0)},
             {"top_weight", Fact::share(std::ranges::max(weights), 0)},
             {"flipped_weight", Fact::share(weightOf(weights, run->isFlipped), 0)},
             {"first", Fact::share(run->testErrors.front(), 0)},
             {"train", Fact::share(run->trainErrors[round - 1], 0)},
             {"test", Fact::share(run->testErrors[round - 1], 0)}}};
}

} // namespace

Demo adaBoostDemo()
{
    return {
        "adaboost",
        {Control::whole("round", tr("Round"), 1, 1, MostRounds, tr("How many members have been added.")).withoutRefit(),
         shapeControl("circles"), noiseControl(0.25),
         Control::whole("depth", tr("Splits deep"), 1, 1, 3, tr("The depth of each member. A stump has depth 1.")),
         Control::among("rows", tr("Points"), 160, {20, 40, 80, 160, 320}, tr("The size of the training set.")),
         Control::share("flipped", tr("Wrong labels"), 0, evenSteps(0, 0.3, 0.05),
                        tr("The share of training labels that are flipped."))},
        {"stump", "next", "vote", "flipped", "errors"},
        {"error", "say", "missed_next", "top_weight", "flipped_weight", "first", "train", "test"},
        playAdaBoost};
}

} // namespace cawpe::lessons
