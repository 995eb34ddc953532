#pragma once

#include "ui/charts/chart_renderer.h"

#include <QWidget>

namespace cawpe {

class ChartKeyboard;
class ChartMouse;
class ShownChart;

/// Where the pointer, or the keyboard's cursor, is in a chart.
struct ChartPointer {
    int panel = -1;
    /// In the panel's own units. A drag that leaves the panel is held at its edge.
    QPointF value;
    /// The key of the mark where the press began, or -1.
    int key = -1;
    /// False until the press is plainly more than a click.
    bool hasMoved = false;
};

/// Shows a Chart, lets the user zoom in and hide series, and reports what else the mouse and the keyboard do in it.
class ChartView : public QWidget {
    Q_OBJECT
public:
    ChartView();
    ~ChartView() override;

    void setChart(Chart chart);
    const Chart& chart() const;
    /// Zoomed in and without the hidden series, as it is on the screen.
    const Chart& shownChart() const;
    /// Enlarges text and marks together. It multiplies the chart's own growth in a large view.
    void setTextScale(double scale);
    /// The widget's pixels to one of the chart's.
    double scale() const;
    /// Dragging then draws a loop and emits lassoed(), and zooming only emits zoomed().
    void setMapGestures(bool enabled) { m_hasMapGestures = enabled; }
    bool hasMapGestures() const { return m_hasMapGestures; }
    /// Whether anything listens to dragged(). If so, a drag zooms only with Shift.
    bool isDraggable() const;
    /// Where a value, or a legend entry, was last drawn, in the widget's pixels.
    QPoint pixelOf(int panel, QPointF value) const;
    QPoint pixelOfEntry(const QString& name) const;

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
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    std::unique_ptr<ShownChart> m_shown;
    std::unique_ptr<ChartMouse> m_mouse;
    std::unique_ptr<ChartKeyboard> m_keyboard;
    double m_textScale = 1;
    bool m_hasMapGestures = false;
};

} // namespace cawpe
