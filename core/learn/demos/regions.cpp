#include "core/combiners/weighting.h"
#include "core/evaluation/combining.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"
#include "core/learners/registry.h"

namespace cawpe::lessons {
namespace {

/// The members, cross-validated and then fitted to every point.
struct PlaneFits {
    PredictionSet heldOut;
    Numbers accuracies;
    std::vector<Matrix> grids;
};

PlaneFits fitPlane(const DatasetPtr& data, const DemoEnsemble& members, const DemoContext& context)
{
    constexpr int MostFoldsHere = 5; // The picture has to keep up with a brush.
    const PlanPtr plan = Plan::make(data, {.count = std::min(MostFoldsHere, data->rowCount())}, context.seed().value);
    PlaneFits fits{.heldOut = runMembers(plan, members.recipes, context.stop())};
    fits.accuracies = memberAccuracies(fits.heldOut);
    const Dataset grid = planeGrid(*data);
    for (const Recipe& recipe : members.recipes)
        fits.grids.push_back(createLearner(recipe)
                                 ->fit(Rows(*data), context.seed(), context.stop())
                                 ->predict(Rows(grid), context.stop()));
    return fits;
}

DatasetPtr dataOf(DemoContext& context)
{
    if (context.ownData())
        return context.ownData();
    const ShapeOptions options{context.word("shape"), 160, context.number("noise")};
    return std::make_shared<const Dataset>(planeDataset(generateSpots(options, context.seed()), {}));
}

Scene playRegions(DemoContext& context)
{
    const DatasetPtr data = dataOf(context);
    const DemoEnsemble members = membersOf(context);
    const auto fits = context.kept("fits", [&] { return fitPlane(data, members, context); });
    const Numbers weights = cawpeWeights(fits->accuracies, context.number("alpha"));

    Chart each{.title = tr("What does each member make of it?"), .subtitle = tr("With its cross-validated accuracy")};
    for (int j = 0; j < members.size(); ++j) {
        each.panels.push_back(planePanel(fill("%1 · %2", members.names[j], percent(fits->accuracies[j], 0))));
        each.panels.back().marks = {planeRegions(fits->grids[j], data->classes), planePoints(Rows(*data), 1.7F)};
    }

    SceneChart together{{.title = tr("All of them together"),
                         .subtitle = context.number("alpha") == 0
                                         ? tr("A plain average of their probabilities")
                                         : fill(tr("CAWPE at alpha %1"), context.shown("alpha")),
                         .panels = {planePanel()},
                         .legend = classLegend(data->classes)},
                        {},
                        2};
    const Matrix blended = blend(std::vector<MatrixView>(fits->grids.begin(), fits->grids.end()), weights);
    together.panel().marks = {planePoints(Rows(*data))};
    together.beforeAnswer = together.chart;
    const double score = accuracyOf(fits->heldOut, blendCases(fits->heldOut, context.number("alpha")));
    together.chart.title += " · " + percent(score, 0);
    together.chart.subtitle += tr(", with its cross-validated accuracy");
    together.panel().marks.insert(together.panel().marks.begin(), planeRegions(blended, data->classes));

    const int best = placeOfMost(fits->accuracies);
    const auto worst = int(std::ranges::min_element(fits->accuracies) - fits->accuracies.begin());
    return {{{each, {}, 3},
             together,
             {{.title = tr("How much say does each get?"), .panels = {weightsPanel(members.names, weights)}}, {}, 2}},
            {{"ensemble", Fact::share(score, 0)},
             {"typical", Fact::share(mean(fits->accuracies), 0)},
             {"best_name", Fact::word(members.names[best])},
             {"best", Fact::share(fits->accuracies[best], 0)},
             {"worst_name", Fact::word(members.names[worst])},
             {"worst", Fact::share(fits->accuracies[worst], 0)}}};
}

} // namespace

Demo regionsDemo()
{
    return {"regions",
            {shapeControl("moons"), noiseControl(0.4), ensembleControl("five"), Control::alpha(4)},
            {"members", "ensemble", "weights"},
            {"best_name", "best", "worst_name", "worst", "typical", "ensemble"},
            playRegions};
}

} // namespace cawpe::lessons
