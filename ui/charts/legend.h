#pragma once

#include "ui/charts/pen.h"

namespace cawpe {

/// Draws the chart's legend at its place in `box`, and for print its key and colour bars. Returns the room that is
/// left.
QRectF paintLegend(const Pen& pen, const Chart& chart, QRectF box);

} // namespace cawpe
