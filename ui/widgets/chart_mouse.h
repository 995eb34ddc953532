#pragma once

#include "ui/widgets/chart_view.h"

class QMouseEvent;
class QWheelEvent;

namespace cawpe {

/// What the mouse does in a ChartView: tips, presses, drags, loops, zooming and hiding series.
class ChartMouse {
public:
    ChartMouse(ChartView& view, ShownChart& shown) : m_view(view), m_shown(shown) {}

    /// Returns whether it used the event.
    bool handle(const QEvent& event);
    /// The loop or the box that is being drawn.
    void paint(QPainter& painter, const ChartStyle& style) const;

private:
    bool press(const QMouseEvent& event);
    void dragTo(const QMouseEvent& event);
    void release();
    void hover(const QMouseEvent& event);
    bool turnWheel(const QWheelEvent& event);
    bool wouldZoom(int panel, const QMouseEvent& event) const;

    ChartView& m_view;
    ShownChart& m_shown;
    /// Has a panel while a button is down. The plot is the one pressed, so a redraw cannot move what is being dragged.
    ChartPointer m_drag;
    Plot m_draggedPlot;
    QPointF m_start;
    bool m_isZooming = false;
    QPolygonF m_outline;
};

} // namespace cawpe
