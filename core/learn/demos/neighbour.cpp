#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

constexpr int NeighbourRows = 14;

/// What one 1-NN member is shown of the plane.
struct MemberView {
    QString name;
    std::vector<int> rows = indices(NeighbourRows);
    bool seesX = true;
    bool seesY = true;

    /// A column that it cannot see is the same for every point.
    Spot seen(const Spot& spot) const
    {
        return {.x = seesX ? spot.x : 0, .y = seesY ? spot.y : 0, .label = spot.label};
    }
};

int nearestRow(const MemberView& view, const std::vector<Spot>& spots, const Spot& asked)
{
    return std::ranges::min(view.rows, {}, [&](int row) {
        return std::hypot(view.seen(spots[row]).x - view.seen(asked).x, view.seen(spots[row]).y - view.seen(asked).y);
    });
}

Panel viewPanel(const MemberView& view, const std::vector<Spot>& spots, const Spot& asked)
{
    const int nearest = nearestRow(view, spots, asked);
    Panel panel = planePanel(fill(tr("%1 · row %2"), view.name, nearest + 1));
    panel.marks = {planeOutline()};
    Points points;
    for (int row = 0; row < NeighbourRows; ++row) {
        const bool isShown = std::ranges::count(view.rows, row) > 0;
        points.points.push_back({.x = float(spots[row].x),
                                 .y = float(spots[row].y),
                                 .ink = isShown ? Ink::ofClass(spots[row].label) : Ink{Ink::Muted}.faded(0.18F),
                                 .size = row == nearest ? 7.0F : 4.5F,
                                 .ringed = row == nearest});
    }
    const Spot& found = spots[nearest];
    // With one column, everything on a line through the new point is at no distance from it.
    if (!view.seesX || !view.seesY)
        panel.marks.emplace_back(Rule{.vertical = view.seesX, .value = view.seesX ? asked.x : asked.y});
    panel.marks.emplace_back(Line{.ink = {Ink::Strong},
                                  .x = {view.seesX ? asked.x : found.x, found.x},
                                  .y = {view.seesY ? asked.y : found.y, found.y}});
    panel.marks.emplace_back(points);
    panel.marks.emplace_back(
        Points{.points = {{.x = float(asked.x), .y = float(asked.y), .ink = {Ink::Strong}, .size = 5}}});
    return panel;
}

Scene playNeighbour(DemoContext& context)
{
    constexpr int Bags = 3;
    const std::vector<Spot> spots = generateSpots({.shape = "diagonal", .rows = NeighbourRows}, context.seed());
    const Spot asked{.x = context.number("x"), .y = context.number("y"), .label = -1};
    const auto bag = DemoSplit(context, spots, spots).fitCommittee(withBase(fill("bagging:size=%1", Bags), "knn:k=1"));
    std::vector<MemberView> views{
        {.name = tr("Everything")}, {.name = tr("Only x"), .seesY = false}, {.name = tr("Only y"), .seesX = false}};
    for (int j = 0; j < Bags; ++j)
        views.push_back({.name = fill(tr("Bag %1"), j + 1), .rows = bag->drawnRows(j)});

    SceneChart figure{{.title = tr("Which row is nearest to the new point?"),
                       .subtitle = tr("Each picture is one 1-NN model. Its nearest row is ringed"),
                       .legend = classLegend({spotClassName(0), spotClassName(1)})}};
    figure.chart.legend.push_back({tr("Not in the bag"), Ink{Ink::Muted}.faded(0.3F), LegendEntry::Dot});
    figure.chart.legend.push_back({tr("The new point"), {Ink::Strong}, LegendEntry::Dot});
    std::vector<int> found;
    for (const MemberView& view : views) {
        figure.chart.panels.push_back(viewPanel(view, spots, asked));
        found.push_back(nearestRow(view, spots, asked));
    }
    figure.drag = [](Touch touch) { return QMap<QString, double>{{"x", touch.x}, {"y", touch.y}}; };
    return {.figures = {figure},
            .facts = {{"nearest", Fact::count(found[0] + 1)},
                      {"by_x", Fact::count(found[1] + 1)},
                      {"by_y", Fact::count(found[2] + 1)},
                      {"bags_same", Fact::count(int(std::count(found.end() - Bags, found.end(), found[0])))}}};
}

} // namespace

Demo neighbourDemo()
{
    const Numbers places = evenSteps(-0.9, 0.9, 0.1);
    return {.id = "neighbour",
            .controls = {Control::among("x", tr("The new point's x"), 0.4, places, tr("How far to the right it lies.")),
                         Control::among("y", tr("The new point's y"), 0.1, places, tr("How high it lies."))},
            .figures = {"views"},
            .facts = {"nearest", "by_x", "by_y", "bags_same"},
            .play = playNeighbour};
}

} // namespace cawpe::lessons
