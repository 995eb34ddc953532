#include "core/learn/demos/all.h"
#include "core/learn/demos/curve_fitting.h"

namespace cawpe::lessons {
namespace {

constexpr int BoostedRows = 80;
constexpr int MostRoundsShown = 40;

/// Gradient boosting under squared loss, with everything that it passes through. Index 0 is before the first round.
struct Descent {
    /// At the x of the truth.
    Repeats fits;
    Repeats trees;
    /// At the training points.
    Repeats guesses;

    Descent(const CurveSample& sample, int rounds, const DemoContext& context)
    {
        const double start = mean(sample.y);
        fits = {Numbers(CurveSample::truth().x.size(), start)};
        guesses = {Numbers(sample.x.size(), start)};
        for (int round = 0; round < rounds; ++round) {
            Numbers residuals = sample.y;
            addScaled(residuals, guesses.back(), -1);
            const auto tree =
                fitCurveTree(sample, indices(BoostedRows), residuals, context.integer("depth"), context.stop());
            trees.push_back(tree(CurveSample::truth()));
            addScaled(fits.emplace_back(fits.back()), trees.back(), context.number("rate"));
            addScaled(guesses.emplace_back(guesses.back()), tree(sample), context.number("rate"));
        }
    }
};

/// A stroke from each of `from` to each of `to`.
Line stalks(const Numbers& x, const Numbers& from, const Numbers& to, const QString& name)
{
    Line line{.name = name, .ink = Ink{Ink::Bad}.faded(0.5F), .width = 1};
    for (std::size_t i = 0; i < x.size(); ++i) {
        line.x.insert(line.x.end(), {x[i], x[i], NAN});
        line.y.insert(line.y.end(), {from[i], to[i], NAN});
    }
    return line;
}

Chart guessChart(const CurveSample& sample, const Descent& descent, int round)
{
    Panel panel = curvePanel();
    panel.marks = {stalks(sample.x, descent.guesses[round], sample.y, tr("Residuals")), sample.points({Ink::Strong}),
                   curveLine({.name = tr("The guess"), .ink = {Ink::Accent}, .width = 3}, descent.fits[round])};
    return {round == 0 ? tr("The first guess is the mean")
                       : fill(tr("The guess after %1"), counted(round, tr("%1 tree"), tr("%1 trees"))),
            {},
            {panel}};
}

Chart residualChart(CurveSample sample, const Descent& descent, int round)
{
    addScaled(sample.y, descent.guesses[round], -1);
    Panel panel = curvePanel();
    panel.y.title = tr("Residual");
    panel.marks = {stalks(sample.x, Numbers(BoostedRows), sample.y, {}), sample.points({Ink::Bad}),
                   curveLine({.name = fill(tr("Tree %1, fitted to it"), round + 1), .ink = Ink::member(2), .width = 3},
                             descent.trees[round])};
    return {tr("What is left over"), {}, {panel}};
}

Scene playResiduals(DemoContext& context)
{
    const int round = context.integer("round");
    const CurveSample sample(BoostedRows, 0.18, context.seed());
    const auto descent = context.kept("descent", [&] { return Descent(sample, MostRoundsShown + 1, context); });
    const double left =
        meanSquaredGap(descent->guesses[round], sample.y) / meanSquaredGap(descent->guesses[0], sample.y);
    return {{{guessChart(sample, *descent, round), guessChart(sample, *descent, 0)},
             {residualChart(sample, *descent, round), residualChart(sample, *descent, 0)}},
            {{"left", Fact::share(left)}}};
}

Scene playLearningRate(DemoContext& context)
{
    constexpr int Rounds = 200;
    const double noise = context.number("noise");
    const auto sampleOf = [&](int i) { return CurveSample(BoostedRows, noise, context.seed().child(i)); };
    Repeats onTrain;
    Repeats onFresh;
    for (const auto& [train, fresh] : context.repeated(40, [&](int i) {
             const CurveSample sample = sampleOf(i);
             const Descent descent(sample, Rounds, context);
             std::pair<Numbers, Numbers> errors;
             for (int round = 1; round <= Rounds; ++round) {
                 errors.first.push_back(meanSquaredGap(descent.guesses[round], sample.y));
                 errors.second.push_back(meanSquaredGap(descent.fits[round], CurveSample::truth().y) + noise * noise);
             }
             return errors;
         })) {
        onTrain.push_back(train);
        onFresh.push_back(fresh);
    }
    const Numbers fresh = meansOf(onFresh);
    const int best = int(std::ranges::min_element(fresh) - fresh.begin()) + 1;

    SceneChart errors{
        {tr("When should it stop?"),
         fill(tr("The mean of %1"), counted(std::ssize(onFresh), tr("%1 training set"), tr("%1 training sets"))),
         {{.x = {tr("Rounds"), Axis::Integer, 0, Rounds},
           .y = {.title = tr("Squared error"), .min = 0, .max = std::max(0.5, 2 * noise * noise + 0.18)}}}}};
    errors.panel().marks = {countedLine({tr("Training points"), {Ink::Muted}}, meansOf(onTrain))};
    errors.hideWhatFollows();
    errors.panel().marks.emplace_back(
        countedLine({.name = tr("Fresh points"), .ink = {Ink::Accent}, .width = 3}, fresh));
    markPoint(errors.panel(), best, fresh[best - 1], fill(tr("Best: round %1"), best), {Ink::Good});

    const auto first = context.kept("first", [&] { return Descent(sampleOf(0), Rounds, context); });
    SceneChart fits{{tr("One training set's fit"), {}, {curvePanel()}}};
    fits.panel().marks = {sampleOf(0).points({Ink::Muted}), truthLine()};
    fits.beforeAnswer = fits.chart;
    fits.panel().marks.emplace_back(
        curveLine({fill(tr("Round %1"), Rounds), {Ink::Bad}, {}, {}, 1.2}, first->fits.back()));
    if (best < Rounds)
        fits.panel().marks.emplace_back(
            curveLine({fill(tr("Round %1"), best), {Ink::Good}, {}, {}, 3}, first->fits[best]));
    return {{errors, fits},
            {{"best_round", Fact::count(best)},
             {"best", Fact::number(fresh[best - 1], 2)},
             {"last", Fact::number(fresh.back(), 2)},
             {"rise", Fact::share(fresh.back() / fresh[best - 1] - 1, 0)}}};
}

Control rateControl(double initial)
{
    return Control::among("rate", tr("Learning rate"), initial, {0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1},
                          tr("The share of each new tree that is added."));
}

Control depthControl()
{
    return Control::whole("depth", tr("Tree depth"), 2, 1, 4, tr("The depth of each round's tree."));
}

} // namespace

Demo residualsDemo()
{
    return {"residuals",
            {Control::whole("round", tr("Round"), 0, 0, MostRoundsShown, tr("How many trees have been added."))
                 .withoutRefit(),
             rateControl(0.3), depthControl()},
            {"fit", "residuals"},
            {"left"},
            playResiduals};
}

Demo learningRateDemo()
{
    return {"learning-rate",
            {rateControl(0.5), depthControl(), curveNoiseControl()},
            {"errors", "fits"},
            {"best_round", "best", "last", "rise"},
            playLearningRate};
}

} // namespace cawpe::lessons
