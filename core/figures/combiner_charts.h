#pragma once

#include "core/figures/chart_list.h"

namespace cawpe {

/// A mark that stands for a combiner has its place in combinerSpecs() as its key.
std::vector<ChartSpec> combinerCharts();

} // namespace cawpe
