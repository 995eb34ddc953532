#include "ui/charts/curve_shapes.h"

#include <QLineF>

#include <algorithm>

namespace cawpe {
namespace {

/// In pixels. Detail that is narrower than this cannot be seen, even in print.
constexpr double FinestColumn = 0.5;
/// Round joins cost the paint engine kilobytes each, and in so dense a line they cannot be seen.
constexpr int MostRoundJoins = 400;

bool isDrawable(QPointF pixel)
{
    return std::isfinite(pixel.x() + pixel.y());
}

/// Liang and Barsky's clipping. None if the segment misses the box or has a gap.
std::optional<QLineF> clipped(QLineF segment, const QRectF& box)
{
    if (!isDrawable(segment.p2() - segment.p1()))
        return {};
    double enter = 0;
    double leave = 1;
    for (const auto& [speed, room] : {std::pair{-segment.dx(), segment.x1() - box.left()},
                                      {segment.dx(), box.right() - segment.x1()},
                                      {-segment.dy(), segment.y1() - box.top()},
                                      {segment.dy(), box.bottom() - segment.y1()}}) {
        if (speed < 0)
            enter = std::max(enter, room / speed);
        else if (speed > 0)
            leave = std::min(leave, room / speed);
        else if (room < 0)
            return {};
    }
    return enter > leave ? std::nullopt : std::optional(QLineF(segment.pointAt(enter), segment.pointAt(leave)));
}

QLineF segmentBefore(std::size_t i, const Line& line, const Plot& plot)
{
    return {plot.toPixel(line.x[i - 1], line.y[i - 1]), plot.toPixel(line.x[i], line.y[i])};
}

/// Of the points that follow one another in one column, keeps the first, the highest, the lowest and the last.
QPolygonF thinned(const QPolygonF& points)
{
    QPolygonF kept;
    for (auto first = points.begin(); first != points.end();) {
        const auto end = std::find_if(
            first, points.end(), [first](QPointF point) { return std::abs(point.x() - first->x()) > FinestColumn; });
        const auto [top, bottom] = std::minmax_element(first, end, [](QPointF a, QPointF b) { return a.y() < b.y(); });
        for (const auto point : {first, std::min(top, bottom), std::max(top, bottom), end - 1}) {
            if (kept.isEmpty() || kept.last() != *point)
                kept << *point;
        }
        first = end;
    }
    return kept;
}

/// A band's edge, which follows the border of the plot wherever it would run outside.
QPolygonF heldInside(const QPolygonF& edge, const Plot& plot)
{
    const QRectF& box = plot.area;
    QPolygonF held{plot.clamped(edge.first())};
    for (qsizetype i = 1; i < edge.size(); ++i) {
        const QLineF segment(edge[i - 1], edge[i]);
        std::vector<double> crossings{
            (box.left() - segment.x1()) / segment.dx(), (box.right() - segment.x1()) / segment.dx(),
            (box.top() - segment.y1()) / segment.dy(), (box.bottom() - segment.y1()) / segment.dy()};
        std::erase_if(crossings, [](double share) { return !(share > 0 && share < 1); });
        std::ranges::sort(crossings);
        for (const double share : crossings)
            held << plot.clamped(segment.pointAt(share));
        held << plot.clamped(segment.p2());
    }
    return held;
}

std::vector<CurveShape> lineShapes(const Line& line, const Plot& plot, const ChartStyle& style)
{
    const QPen pen = style.pen(line.ink, line.width, line.dashed);
    const QRectF box = plot.area.adjusted(-0.5, -0.5, 0.5, 0.5);
    std::vector<CurveShape> shapes;
    for (std::size_t i = 1; i < line.x.size(); ++i) {
        const std::optional<QLineF> segment = clipped(segmentBefore(i, line, plot), box);
        if (!segment)
            continue;
        if (shapes.empty() || shapes.back().points.last() != segment->p1())
            shapes.push_back({.points = {segment->p1()}, .pen = pen});
        shapes.back().points << segment->p2();
    }
    for (CurveShape& shape : shapes) {
        shape.points = thinned(shape.points);
        if (shape.points.size() > MostRoundJoins)
            shape.pen.setJoinStyle(Qt::BevelJoin);
    }
    // A line of no length makes a faulty PDF.
    std::erase_if(shapes, [](const CurveShape& shape) { return shape.points.boundingRect().isNull(); });
    return shapes;
}

std::vector<CurveShape> bandShapes(const Band& band, const Plot& plot, const ChartStyle& style)
{
    std::vector<CurveShape> shapes;
    bool isBroken = true;
    for (std::size_t i = 0; i < band.x.size(); ++i) {
        const QPointF high = plot.toPixel(band.x[i], band.high[i]);
        const QPointF low = plot.toPixel(band.x[i], band.low[i]);
        const bool wasBroken = std::exchange(isBroken, !isDrawable(high - low));
        if (isBroken)
            continue;
        if (wasBroken)
            shapes.push_back({.pen = style.colour(band.ink)});
        shapes.back().points << high;
        shapes.back().lowerEdge << low;
    }
    for (CurveShape& shape : shapes) {
        shape.points = thinned(heldInside(shape.points, plot));
        shape.lowerEdge = thinned(heldInside(shape.lowerEdge, plot));
    }
    std::erase_if(shapes, [](const CurveShape& shape) { return shape.points.boundingRect().width() == 0; });
    return shapes;
}

} // namespace

bool isCurve(const Mark& mark)
{
    return std::holds_alternative<Line>(mark) || std::holds_alternative<Band>(mark);
}

std::vector<CurveShape> shapesOf(const Mark& mark, const Plot& plot, const ChartStyle& style)
{
    if (const auto* line = std::get_if<Line>(&mark))
        return lineShapes(*line, plot, style);
    if (const auto* band = std::get_if<Band>(&mark))
        return bandShapes(*band, plot, style);
    return {};
}

bool crosses(const Line& line, const Plot& plot, const QRectF& box)
{
    for (std::size_t i = 1; i < line.x.size(); ++i) {
        if (clipped(segmentBefore(i, line, plot), box))
            return true;
    }
    return false;
}

} // namespace cawpe
