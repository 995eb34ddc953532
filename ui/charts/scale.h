#pragma once

#include "core/charts/chart.h"

#include <QRectF>

namespace cawpe {

/// An axis with its range and ticks settled. `start` is at the left or the bottom.
struct Scale {
    double start = 0;
    double end = 1;
    std::vector<Tick> ticks;

    /// `pixels` is roughly the axis's length, which decides how many ticks there is room for.
    static Scale of(const Panel& panel, Qt::Orientation orientation, double pixels);
    double share(double value) const { return (value - start) / (end - start); }
    bool operator==(const Scale&) const = default;
};

/// Maps a panel's values to the chart's pixels and back.
struct Plot {
    QRectF area;
    Scale x;
    Scale y;

    QPointF toPixel(double valueX, double valueY) const
    {
        return {area.left() + x.share(valueX) * area.width(), area.bottom() - y.share(valueY) * area.height()};
    }
    QPointF toValue(QPointF pixel) const
    {
        return {std::lerp(x.start, x.end, (pixel.x() - area.left()) / area.width()),
                std::lerp(y.start, y.end, (area.bottom() - pixel.y()) / area.height())};
    }
    QRectF toRect(double x1, double y1, double x2, double y2) const
    {
        return QRectF(toPixel(x1, y1), toPixel(x2, y2)).normalized();
    }
    QRectF rectOf(const Bars& bars, const Bar& bar) const;
    QRectF rectOf(const Cell& cell) const { return toRect(cell.x - 0.5, cell.y - 0.5, cell.x + 0.5, cell.y + 0.5); }
};

/// A value in its axis's terms, more exactly than a tick.
QString valueText(const Axis& axis, double value);

} // namespace cawpe
