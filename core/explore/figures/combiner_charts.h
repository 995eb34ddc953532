#pragma once

#include "core/explore/figures/chart_list.h"

namespace cawpe {

/// A mark that stands for a combiner has its place in combinerSpecs() as its key.
std::vector<ChartSpec> combinerCharts();

/// A sentence on the combiner in use. For tuned alpha, it names the alphas chosen.
QString combinerNote(const View& view);

} // namespace cawpe
