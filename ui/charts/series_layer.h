#pragma once

#include "ui/charts/curve_shapes.h"

#include <memory>

class QAbstractSeries;
class QChart;
class QGraphicsScene;
class QPainter;

namespace cawpe {

/// A QChart over a plot: axes with their grid and labels, and a series for each shape. It lasts from one drawing to
/// the next, and replaces only what has changed.
class SeriesLayer {
public:
    SeriesLayer();
    SeriesLayer(SeriesLayer&&) noexcept;
    ~SeriesLayer();

    /// An axis that has no ticks is not shown.
    void paint(QPainter& painter, const Plot& plot, const ChartStyle& style, std::vector<CurveShape> shapes);

private:
    void rebuild(const QFont& font);
    void updateSeries(std::vector<CurveShape> shapes);
    QAbstractSeries* addSeries(bool isBand);

    std::unique_ptr<QGraphicsScene> m_scene;
    QChart* m_chart = nullptr;
    /// What the chart was built for.
    Plot m_plot;
    ChartStyle m_style;
    /// How far the axes reach beyond the plot, in pixels.
    double m_overhang = 0;
    /// One for each of the chart's series.
    std::vector<CurveShape> m_shapes;
};

} // namespace cawpe
