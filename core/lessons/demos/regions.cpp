#include "core/combiners/weighting.h"
#include "core/evaluation/member_run.h"
#include "core/lessons/demos/all.h"
#include "core/lessons/demos/drawing.h"
#include "core/lessons/demos/line_ups.h"

namespace cawpe::lessons {
namespace {

/// What each member makes of the plane.
struct Opinions {
    std::vector<Matrix> grids;
    Series accuracies;
};

Opinions gather(const DatasetPtr& data, const LineUp& members, const Stage& stage)
{
    const std::vector<int> all = indices(data->rowCount());
    const auto plan = std::make_shared<const Plan>(data, Protocol{Protocol::Kind::Resamples, 1},
                                                   std::vector{splitWithInnerFolds(*data, all, {0}, stage.seed())});
    const Dataset grid = planeGrid(*data);
    Opinions opinions;
    for (const Recipe& recipe : members.recipes) {
        opinions.accuracies.push_back(runMember(plan, recipe, stage.stop())->trainAccuracy.front());
        opinions.grids.push_back(refit(*plan, recipe, 0, stage.stop())->predict(Rows(grid), stage.stop()));
    }
    return opinions;
}

DatasetPtr dataOf(Stage& stage)
{
    if (stage.ownData())
        return stage.ownData();
    const ShapeOptions options{stage.word("shape"), 160, stage.number("noise")};
    return std::make_shared<const Dataset>(planeDataset(generateSpots(options, stage.seed()), {}));
}

Scene playRegions(Stage& stage)
{
    const DatasetPtr data = dataOf(stage);
    const LineUp& members = lineUp(stage.word("learners"));
    const auto opinions = stage.kept("opinions", [&] { return gather(data, members, stage); });
    const Series weights = cawpeWeights(opinions->accuracies, stage.number("alpha"));

    Chart each{.title = tr("What does each member make of it?"), .subtitle = tr("With its cross-validated accuracy")};
    for (int j = 0; j < members.size(); ++j) {
        each.panels.push_back(planePanel(fill("%1 · %2", members.names[j], percent(opinions->accuracies[j], 0))));
        each.panels.back().marks = {planeRegions(opinions->grids[j], data->classes), planePoints(Rows(*data), 1.7F)};
    }

    Figure together{{.title = tr("All of them together"),
                     .subtitle = stage.number("alpha") == 0 ? tr("A plain average of their probabilities")
                                                            : fill(tr("CAWPE at alpha %1"), stage.shown("alpha")),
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
            {shapeControl("moons"), noiseControl(0.4), lineUpControl("five"), Control::alpha(4)},
            {"members", "ensemble", "weights"},
            {"best_name", "best", "worst_name", "worst"},
            playRegions};
}

} // namespace cawpe::lessons
