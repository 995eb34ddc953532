#pragma once

#include "ui/charts/legend.h"
#include "ui/charts/panel_painter.h"

namespace cawpe {

/// Draws a Chart, for the screen and for every kind of file.
class ChartRenderer {
public:
    /// Fills the box from (0, 0) to `size`, in the chart's own pixels. The caller scales the painter and lays the
    /// paper.
    void paint(QPainter& painter, const Chart& chart, QSizeF size, const ChartStyle& style, TextLog* log = nullptr);
    /// Where each panel was last drawn.
    const std::vector<Plot>& plots() const { return m_plots; }
    const std::vector<LegendItem>& legendItems() const { return m_legendItems; }
    /// Lists these in place of the chart's own legend, and fades those that the chart lacks. None undoes that.
    void setFullLegend(std::vector<LegendEntry> entries) { m_fullLegend = std::move(entries); }

private:
    std::vector<PanelPainter> m_panels;
    std::vector<LegendEntry> m_fullLegend;
    std::vector<LegendItem> m_legendItems;
    std::vector<Plot> m_plots;
};

} // namespace cawpe
