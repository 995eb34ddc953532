#pragma once

#include "core/charts/chart.h"

namespace cawpe {

/// Print has no tooltips, and a reader cannot match many shades to a legend. So if the first panel has the regions of
/// many classes, each class's largest gets a number, which the legend repeats.
void numberRegions(Chart& chart);

} // namespace cawpe
