#include "core/charts/region_numbers.h"

#include <algorithm>
#include <array>

namespace cawpe {
namespace {

constexpr int MostRegionsByShade = 5;
/// A number needs this share of the map's side clear around it.
constexpr double LeastClearance = 0.025;

/// For each cell, the steps to the nearest one that is at an edge, beside another region, or under a point.
std::vector<int> clearances(const Raster& raster, const Panel& panel)
{
    const int columns = raster.columns;
    std::vector<int> steps(raster.inkOf.size());
    for (int row = 1; row + 1 < raster.rows; ++row) {
        for (int cell = row * columns + 1; cell + 1 < (row + 1) * columns; ++cell) {
            const auto isAlike = [&](int offset) { return raster.inkOf[cell + offset] == raster.inkOf[cell]; };
            steps[cell] = std::ranges::all_of(std::array{-1, 1, -columns, columns}, isAlike) ? columns : 0;
        }
    }
    for (const Mark& mark : panel.marks) {
        const auto* points = std::get_if<Points>(&mark);
        for (std::size_t i = 0; points && i < points->points.size(); ++i) {
            const double column = columns * (points->points[i].x - raster.left) / (raster.right - raster.left);
            const double row = raster.rows * (points->points[i].y - raster.bottom) / (raster.top - raster.bottom);
            if (column >= 0 && column < columns && row >= 0 && row < raster.rows)
                steps[int(row) * columns + int(column)] = 0;
        }
    }
    // One pass from each corner carries the distances across.
    for (int pass = 0; pass < 2; ++pass) {
        for (std::size_t cell = columns + 1; cell < steps.size(); ++cell) {
            const int* above = &steps[cell - columns];
            steps[cell] = std::min(steps[cell], 1 + std::min({steps[cell - 1], above[-1], above[0], above[1]}));
        }
        std::ranges::reverse(steps);
    }
    return steps;
}

std::vector<Note> numbersOf(const Raster& raster, const Panel& panel)
{
    const std::vector<int> steps = clearances(raster, panel);
    // The corner has no room, so it stands for none.
    std::vector<int> roomiest(raster.inks.size());
    for (int cell = 0; cell < std::ssize(steps); ++cell) {
        if (int& best = roomiest[raster.inkOf[cell]]; steps[cell] > steps[best])
            best = cell;
    }
    std::vector<Note> notes;
    for (int number = 1; const int cell : roomiest) {
        const int row = cell / raster.columns;
        const int column = cell % raster.columns;
        if (steps[cell] >= LeastClearance * raster.columns)
            notes.push_back({.x = std::lerp(raster.left, raster.right, (column + 0.5) / raster.columns),
                             .y = std::lerp(raster.bottom, raster.top, (row + 0.5) / raster.rows),
                             .text = QString::number(number)});
        ++number;
    }
    return notes;
}

} // namespace

void numberRegions(Chart& chart)
{
    if (chart.panels.empty() || chart.panels.front().marks.empty())
        return;
    Panel& panel = chart.panels.front();
    const auto* raster = std::get_if<Raster>(&panel.marks.front());
    if (!raster || !raster->smooth || std::ssize(raster->inks) <= MostRegionsByShade)
        return;
    const QStringList names = raster->inkNames;
    const std::vector<Note> notes = numbersOf(*raster, panel);
    panel.marks.insert(panel.marks.end(), notes.begin(), notes.end());
    for (LegendEntry& entry : chart.legend) {
        if (names.contains(entry.name))
            entry.note = QString::number(names.indexOf(entry.name) + 1);
    }
}

} // namespace cawpe
