#pragma once

#include "ui/charts/pen.h"
#include "ui/charts/scale.h"

namespace cawpe {

/// Draws the marks that Qt Charts' series draw too slowly or not at all. It trims them to the plot by geometry,
/// because Qt's SVG writer ignores clipping.
class MarkPainter {
public:
    /// Bars' labels may reach as far as `labelEdge` on the right.
    MarkPainter(const Pen& pen, const Panel& panel, const Plot& plot, double labelEdge)
        : m_pen(pen), m_panel(panel), m_plot(plot), m_labelEdge(labelEdge)
    {
    }

    /// Only its markers. Lines and bands themselves are the series of a SeriesLayer.
    void operator()(const Line& line) const;
    void operator()(const Band& /*band*/) const {}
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
    /// How far a note may run to the right of `anchor` before it meets a bar.
    double roomBeside(QPointF anchor) const;

    const Pen& m_pen;
    const Panel& m_panel;
    const Plot& m_plot;
    double m_labelEdge;
};

} // namespace cawpe
