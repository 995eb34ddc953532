#pragma once

#include "ui/charts/chart_style.h"
#include "ui/charts/scale.h"

#include <memory>

class QGraphicsScene;
class QPainter;

namespace cawpe {

/// A panel's grid lines and tick labels, drawn by Qt Charts. They are rebuilt only when they change.
class ValueAxes {
public:
    ValueAxes();
    ValueAxes(ValueAxes&&) noexcept;
    ~ValueAxes();

    void paint(QPainter& painter, const Plot& plot, const ChartStyle& style);

private:
    void rebuild(const QFont& font);

    std::unique_ptr<QGraphicsScene> m_scene;
    /// The top left of the plot in the scene.
    QPointF m_corner;
    Plot m_plot;
    ChartStyle m_style;
};

} // namespace cawpe
