#pragma once

#include "core/charts/chart.h"

#include <QSize>

namespace cawpe {

/// The chart as a small <svg> element for a web page, which scales to its box. `size` is in the chart's own pixels.
QString inlineSvg(const Chart& chart, QSize size);

} // namespace cawpe
