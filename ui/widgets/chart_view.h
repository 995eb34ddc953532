#pragma once

#include "ui/charts/chart_renderer.h"

#include <QWidget>

namespace cawpe {

/// Where the pointer is in a chart.
struct ChartPointer {
    int panel = -1;
    /// In the panel's own units. A drag that leaves the panel is held at its edge.
    QPointF value;
    /// The key of the mark where the press began, or -1.
    int key = -1;
};

/// Shows a Chart, with tooltips, and reports what the pointer does in it.
class ChartView : public QWidget {
    Q_OBJECT
public:
    ChartView();

    void setChart(Chart chart);
    const Chart& chart() const { return m_chart; }
    /// Enlarges text and marks together. It multiplies the chart's own growth in a large view.
    void setTextScale(double scale);
    /// Dragging then draws a loop and emits lassoed(), and the wheel emits zoomed().
    void setMapGestures(bool enabled) { m_mapGestures = enabled; }
    /// Where a value was last drawn, in the widget's pixels.
    QPoint pixelOf(int panel, QPointF value) const;

    QSize minimumSizeHint() const override { return {160, 120}; }

signals:
    void pressed(const cawpe::ChartPointer& pointer);
    /// For the press too, and then for each move.
    void dragged(const cawpe::ChartPointer& pointer);
    /// In the panel's own units.
    void lassoed(const QPolygonF& loop);
    /// `factor` is below 1 to zoom in.
    void zoomed(QPointF about, double factor);

private:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    double scale() const;
    int panelAt(QPointF pixel) const;
    void dragTo(const QMouseEvent& event);
    void hover(const QMouseEvent& event);

    Chart m_chart;
    ChartRenderer m_renderer;
    double m_textScale = 1;
    bool m_mapGestures = false;
    /// Has a panel while a button is down. The plot is the one pressed, so a redraw cannot move what is being dragged.
    ChartPointer m_drag;
    Plot m_draggedPlot;
    QPolygonF m_loop;
};

} // namespace cawpe
