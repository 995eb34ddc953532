#pragma once

#include "ui/charts/pen.h"

namespace cawpe {

/// Where an entry was drawn.
struct LegendItem {
    QString name;
    QRectF box;
};

/// What drawing a legend leaves behind.
struct DrawnLegend {
    QRectF roomLeft;
    std::vector<LegendItem> items;
};

/// Draws the chart's legend at its place in `box`, and for print its key and colour bars. If there is a `fullLegend`,
/// that is listed instead, with the entries that the chart lacks faded.
DrawnLegend paintLegend(const Pen& pen, const Chart& chart, const std::vector<LegendEntry>& fullLegend, QRectF box);

} // namespace cawpe
