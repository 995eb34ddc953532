#pragma once

#include "core/charts/chart.h"

#include <QLineF>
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
    double valueAt(double share) const { return std::lerp(start, end, share); }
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
        return {x.valueAt((pixel.x() - area.left()) / area.width()),
                y.valueAt((area.bottom() - pixel.y()) / area.height())};
    }
    QRectF toRect(double x1, double y1, double x2, double y2) const
    {
        return QRectF(toPixel(x1, y1), toPixel(x2, y2)).normalized();
    }
    QRectF rectOf(const Bars& bars, const Bar& bar) const;
    QRectF rectOf(const Cell& cell) const { return toRect(cell.x - 0.5, cell.y - 0.5, cell.x + 0.5, cell.y + 0.5); }
    QLineF lineOf(const Rule& rule) const;
    /// The nearest pixel inside the area.
    QPointF clamped(QPointF pixel) const;
    bool shows(QPointF pixel) const;
    bool operator==(const Plot&) const = default;
};

/// A value in its axis's terms, more exactly than a tick.
QString valueText(const Axis& axis, double value);

} // namespace cawpe
