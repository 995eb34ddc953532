#include "core/combiners/weighting.h"
#include "core/evaluation/member_run.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

/// What each member makes of the plane.
struct Opinions {
    std::vector<Matrix> grids;
    Numbers accuracies;
};

Opinions gather(const DatasetPtr& data, const DemoEnsemble& members, const DemoContext& context)
{
    const std::vector<int> all = indices(data->rowCount());
    const auto plan = std::make_shared<const Plan>(data, Protocol{Protocol::Kind::Resamples, 1},
                                                   std::vector{splitWithInnerFolds(*data, all, {0}, context.seed())});
    const Dataset grid = planeGrid(*data);
    Opinions opinions;
    for (const Recipe& recipe : members.recipes) {
        opinions.accuracies.push_back(runMember(plan, recipe, context.stop())->assess(*plan, {})->meanTrainingScore());
        opinions.grids.push_back(refit(*plan, recipe, 0, context.stop())->predict(Rows(grid), context.stop()));
    }
    return opinions;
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
    const DemoEnsemble& members = demoEnsemble(context.word("learners"));
    const auto opinions = context.kept("opinions", [&] { return gather(data, members, context); });
    const Numbers weights = cawpeWeights(opinions->accuracies, context.number("alpha"));

    Chart each{.title = tr("What does each member make of it?"), .subtitle = tr("With its cross-validated accuracy")};
    for (int j = 0; j < members.size(); ++j) {
        each.panels.push_back(planePanel(fill("%1 · %2", members.names[j], percent(opinions->accuracies[j], 0))));
        each.panels.back().marks = {planeRegions(opinions->grids[j], data->classes), planePoints(Rows(*data), 1.7F)};
    }

    SceneChart together{{.title = tr("All of them together"),
                         .subtitle = context.number("alpha") == 0
                                         ? tr("A plain average of their probabilities")
                                         : fill(tr("CAWPE at alpha %1"), context.shown("alpha")),
                         .panels = {planePanel()},
                         .legend = classLegend(data->classes)},
                        {},
                        2};
    const Matrix blended = blend(std::vector<MatrixView>(opinions->grids.begin(), opinions->grids.end()), weights);
    together.panel().marks = {planePoints(Rows(*data))};
    together.beforeAnswer = together.chart;
    together.panel().marks.insert(together.panel().marks.begin(), planeRegions(blended, data->classes));

    const int best = placeOfMost(opinions->accuracies);
    const auto worst = int(std::ranges::min_element(opinions->accuracies) - opinions->accuracies.begin());
    return {{{each, {}, 3},
             together,
             {{.title = tr("How much say does each get?"), .panels = {weightsPanel(members.names, weights)}}, {}, 2}},
            {{"best_name", Fact::word(members.names[best])},
             {"best", Fact::share(opinions->accuracies[best], 0)},
             {"worst_name", Fact::word(members.names[worst])},
             {"worst", Fact::share(opinions->accuracies[worst], 0)}}};
}

} // namespace

Demo regionsDemo()
{
    return {"regions",
            {shapeControl("moons"), noiseControl(0.4), ensembleControl("five"), Control::alpha(4)},
            {"members", "ensemble", "weights"},
            {"best_name", "best", "worst_name", "worst"},
            playRegions};
}

} // namespace cawpe::lessons
