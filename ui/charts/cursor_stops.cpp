#include "ui/charts/cursor_stops.h"

#include "core/charts/chart_filter.h"
#include "core/charts/editing.h"

#include <algorithm>

namespace cawpe {
namespace {

constexpr double GripRadius = 6;
/// A stop that lies to one side of an arrow's direction counts as this many times further off.
constexpr double SidewaysCost = 3;

QRectF squareAbout(QPointF centre, double radius)
{
    return {centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
}

/// Gathers the stops of one mark.
struct StopFinder {
    const Plot& plot;
    int panel;
    int mark;
    std::vector<CursorStop>& stops;

    void add(CursorStop::Kind kind, int item, int key, QPointF value, QRectF box, QPointF place) const
    {
        if ((key >= 0 || kind == CursorStop::Kind::Handle) && plot.shows(place))
            stops.push_back({.kind = kind,
                             .box = box,
                             .place = place,
                             .panel = panel,
                             .mark = mark,
                             .item = item,
                             .key = key,
                             .value = value});
    }

    void operator()(const Bars& bars) const
    {
        for (int item = 0; const Bar& bar : bars.bars) {
            const QPointF value = bars.horizontal ? QPointF(bar.to, bar.position) : QPointF(bar.position, bar.to);
            const QPointF end = plot.toPixel(value.x(), value.y());
            const QPointF foot =
                bars.horizontal ? QPointF(plot.area.left(), end.y()) : QPointF(end.x(), plot.area.bottom());
            add(CursorStop::Kind::Mark, item++, std::isnan(bar.to) ? -1 : bar.key, value,
                bars.asDots ? squareAbout(end, GripRadius) : plot.rectOf(bars, bar), foot);
        }
    }

    void operator()(const Points& points) const
    {
        for (int item = 0; const Point& point : points.points) {
            const QPointF pixel = plot.toPixel(point.x, point.y);
            add(CursorStop::Kind::Mark, item++, point.key, {point.x, point.y}, squareAbout(pixel, point.size), pixel);
        }
    }

    void operator()(const Cells& cells) const
    {
        for (int item = 0; const Cell& cell : cells.cells)
            add(CursorStop::Kind::Mark, item++, cell.key, QPointF(cell.x, cell.y), plot.rectOf(cell),
                plot.toPixel(cell.x, cell.y));
    }

    void operator()(const Rule& rule) const
    {
        const QPointF grip = plot.lineOf(rule).p2();
        if (rule.handle)
            add(CursorStop::Kind::Handle, 0, -1, plot.toValue(grip), squareAbout(grip, GripRadius), grip);
    }

    void operator()(const auto& /*mark*/) const {}
};

bool hasKeys(const Mark& mark)
{
    const auto anyIn = [](const auto& items) {
        return std::ranges::any_of(items, [](const auto& item) { return item.key >= 0; });
    };
    const auto* bars = std::get_if<Bars>(&mark);
    const auto* points = std::get_if<Points>(&mark);
    const auto* cells = std::get_if<Cells>(&mark);
    return (bars && anyIn(bars->bars)) || (points && anyIn(points->points)) || (cells && anyIn(cells->cells));
}

} // namespace

bool hasHandle(const Panel& panel)
{
    return std::ranges::any_of(panel.marks, [](const Mark& mark) {
        return std::holds_alternative<Rule>(mark) && std::get<Rule>(mark).handle;
    });
}

bool takesKeys(const Chart& chart)
{
    return !legendOf(chart).empty() || std::ranges::any_of(chart.panels, [](const Panel& panel) {
        return canZoom(panel) || hasHandle(panel) || std::ranges::any_of(panel.marks, hasKeys);
    });
}

std::vector<CursorStop> cursorStops(const Chart& chart, const ChartRenderer& renderer)
{
    std::vector<CursorStop> stops;
    for (int panel = 0; panel < std::min(std::ssize(chart.panels), std::ssize(renderer.plots())); ++panel) {
        for (int index = 0; const Mark& mark : chart.panels[panel].marks)
            std::visit(StopFinder{renderer.plots()[panel], panel, index++, stops}, mark);
    }
    for (const LegendItem& item : renderer.legendItems())
        stops.push_back({.box = item.box, .place = {item.box.left(), item.box.center().y()}, .name = item.name});
    return stops;
}

int stopLike(const std::vector<CursorStop>& stops, const CursorStop& earlier)
{
    const auto difference = [&earlier](const CursorStop& stop) {
        const bool isOther = std::tie(stop.kind, stop.panel, stop.key, stop.name) !=
                             std::tie(earlier.kind, earlier.panel, earlier.key, earlier.name);
        return std::pair(isOther, (stop.box.center() - earlier.box.center()).manhattanLength());
    };
    return int(std::ranges::min_element(stops, {}, difference) - stops.begin());
}

int stopToward(const std::vector<CursorStop>& stops, int from, QPointF direction)
{
    const auto distance = [&](const CursorStop& stop) {
        const QPointF way = stop.place - stops[from].place;
        const double along = QPointF::dotProduct(way, direction);
        return along > 1e-6 ? along + SidewaysCost * (way - along * direction).manhattanLength() : HUGE_VAL;
    };
    const auto nearest = std::ranges::min_element(stops, {}, distance);
    return std::isinf(distance(*nearest)) ? from : int(nearest - stops.begin());
}

} // namespace cawpe
