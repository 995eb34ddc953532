#pragma once

#include "ui/charts/chart_style.h"
#include "ui/charts/scale.h"

#include <QPolygonF>

namespace cawpe {

/// An unbroken piece of a Line or a Band, in the chart's pixels.
struct CurveShape {
    /// The line, or the band's upper edge.
    QPolygonF points;
    /// Empty for a line.
    QPolygonF lowerEdge;
    /// A band is filled with its colour.
    QPen pen;

    bool isBand() const { return !lowerEdge.isEmpty(); }
    bool operator==(const CurveShape&) const = default;
};

bool isCurve(const Mark& mark);
/// Split at gaps, thinned to what can be seen, and trimmed to the plot, because Qt's SVG writer ignores clipping.
/// None for a mark that is no curve.
std::vector<CurveShape> shapesOf(const Mark& mark, const Plot& plot, const ChartStyle& style);
bool crosses(const Line& line, const Plot& plot, const QRectF& box);

} // namespace cawpe
