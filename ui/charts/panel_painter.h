#pragma once

#include "ui/charts/pen.h"
#include "ui/charts/series_layer.h"

namespace cawpe {

/// Draws a panel's axes and its marks in their order. Each run of lines and bands is one SeriesLayer, and the first
/// layer also has the grid.
class PanelPainter {
public:
    /// Bars' labels may reach as far as `labelEdge` on the right.
    void paint(const Pen& pen, const Panel& panel, const Plot& plot, double labelEdge);

private:
    std::vector<SeriesLayer> m_layers;
};

} // namespace cawpe
