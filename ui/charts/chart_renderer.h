#pragma once

#include "ui/charts/value_axes.h"

namespace cawpe {

class TextLog;

/// Draws a Chart, for the screen and for every kind of file.
class ChartRenderer {
public:
    /// Fills the box from (0, 0) to `size`, in the chart's own pixels. The caller scales the painter and lays the
    /// paper.
    void paint(QPainter& painter, const Chart& chart, QSizeF size, const ChartStyle& style, TextLog* log = nullptr);
    /// Where each panel was last drawn.
    const std::vector<Plot>& plots() const { return m_plots; }

private:
    std::vector<ValueAxes> m_axes;
    std::vector<Plot> m_plots;
};

} // namespace cawpe
