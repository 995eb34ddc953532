#pragma once

#include "core/charts/chart_filter.h"
#include "ui/charts/chart_renderer.h"

namespace cawpe {

/// A chart on the screen, with the zoom and the hidden series that the user chose. Places are in the chart's pixels,
/// as it was last drawn.
class ShownChart {
public:
    /// The user's choices stay while it shows the same data on the same axes, as it does under a slider.
    void setChart(Chart chart);
    const Chart& whole() const { return m_whole; }
    const Chart& chart() const { return m_filtered ? *m_filtered : m_whole; }
    void paint(QPainter& painter, QSizeF size, const ChartStyle& style);

    const ChartRenderer& renderer() const { return m_renderer; }
    const Plot& plot(int panel) const { return m_renderer.plots().at(panel); }
    /// The panels that are both drawn and in the chart, which may have changed since.
    int panelCount() const;
    /// -1 if there is none.
    int panelAt(QPointF pixel) const;
    /// The name of the legend entry there, if its series can be hidden.
    QString seriesAt(QPointF pixel) const;

    /// What a press on that legend entry would do. Empty if nothing.
    QString entryTip(const QString& name) const;
    void toggleSeries(const QString& name);
    bool isZoomed() const { return !m_filter.zooms.empty(); }
    /// Fills the panel with what lies in `box`, which may reach outside it, but never shows more than the whole.
    void zoomTo(int panel, const QRectF& box);
    void zoomOut();

private:
    void applyFilter();

    Chart m_whole;
    /// The data and the axes to which the filter belongs.
    QStringList m_subject;
    ChartFilter m_filter;
    std::optional<Chart> m_filtered;
    /// Each zoomed panel's plot before the zoom.
    std::map<int, Plot> m_wholePlots;
    ChartRenderer m_renderer;
};

} // namespace cawpe
