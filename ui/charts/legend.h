#pragma once

#include "ui/charts/pen.h"

namespace cawpe {

/// Draws the chart's legend from the top left of `box`, in at most `mostLines`. Returns the height used.
double paintLegend(const Pen& pen, const Chart& chart, QRectF box, int mostLines);

} // namespace cawpe
