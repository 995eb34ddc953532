#include "core/charts/chart_filter.h"

#include "core/charts/editing.h"
#include "core/support/text.h"

#include <algorithm>

namespace cawpe {
namespace {

bool isBetween(double value, double first, double last)
{
    return value >= std::min(first, last) && value <= std::max(first, last);
}

void limitAxis(Axis& axis, double start, double end)
{
    constexpr int Digits = 3;
    axis.min = start;
    axis.max = end;
    const auto isShown = [&](const Tick& tick) { return isBetween(tick.value, start, end); };
    if (!axis.valueAt || std::ranges::count_if(axis.ticks, isShown) >= 2)
        return;
    axis.ticks.clear();
    for (const double share : {0.1, 0.5, 0.9}) {
        const double position = std::lerp(start, end, share);
        axis.ticks.push_back({position, roundedNumber(axis.valueAt(position), Digits)});
    }
}

void limitPanel(Panel& panel, Extent limits)
{
    limitAxis(panel.x, limits.left, limits.right);
    limitAxis(panel.y, limits.bottom, limits.top);
    // Every other kind of mark is trimmed as it is drawn.
    std::erase_if(panel.marks, [limits](const Mark& mark) {
        const auto* note = std::get_if<Note>(&mark);
        return note &&
               !(isBetween(note->x, limits.left, limits.right) && isBetween(note->y, limits.bottom, limits.top));
    });
}

} // namespace

Chart ChartFilter::appliedTo(const Chart& chart) const
{
    FigureEdits edits;
    for (const QString& name : hiddenSeries)
        edits.series[name].isHidden = true;
    Chart shown = edited(chart, edits);
    for (const auto& [panel, limits] : zooms) {
        if (panel < std::ssize(shown.panels))
            limitPanel(shown.panels[panel], limits);
    }
    return shown;
}

bool canZoom(const Panel& panel)
{
    const auto isCurved = [](const Mark& mark) {
        return std::holds_alternative<Line>(mark) && std::get<Line>(mark).x.size() > 2;
    };
    const auto isGrid = [](const Mark& mark) {
        return std::holds_alternative<Raster>(mark) || std::holds_alternative<Cells>(mark);
    };
    return !panel.x.hidden && !panel.y.hidden && panel.x.categories.isEmpty() && panel.y.categories.isEmpty() &&
           std::ranges::any_of(panel.marks, isCurved) && std::ranges::none_of(panel.marks, isGrid);
}

} // namespace cawpe
