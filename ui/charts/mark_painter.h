#pragma once

#include "ui/charts/pen.h"
#include "ui/charts/scale.h"

namespace cawpe {

/// Draws marks, which Qt Charts' series do too slowly or not at all. It trims them to the plot by geometry,
/// because Qt's SVG writer ignores clipping.
class MarkPainter {
public:
    /// Bars' labels may reach as far as `labelEdge` on the right.
    MarkPainter(const Pen& pen, const Plot& plot, double labelEdge) : m_pen(pen), m_plot(plot), m_labelEdge(labelEdge)
    {
    }

    void operator()(const Line& line) const;
    void operator()(const Band& band) const;
    void operator()(const Bars& bars) const;
    void operator()(const Points& points) const;
    void operator()(const Cells& cells) const;
    void operator()(const Raster& raster) const;
    void operator()(const Rule& rule) const;
    void operator()(const Note& note) const;
    /// Comes after all marks, so that none covers it.
    void labelRule(const Rule& rule) const;

private:
    void paintBar(const Bars& bars, const Bar& bar) const;
    void stampPoints(const std::vector<const Point*>& points) const;
    /// So that no line runs through a label.
    void clearGround(QRectF label) const;
    QPointF clamped(QPointF pixel) const;
    bool shows(QPointF pixel) const { return m_plot.area.adjusted(-1, -1, 1, 1).contains(pixel); }

    const Pen& m_pen;
    const Plot& m_plot;
    double m_labelEdge;
};

} // namespace cawpe
