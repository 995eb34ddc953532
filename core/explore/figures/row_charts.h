#pragma once

#include "core/explore/figures/chart_list.h"

namespace cawpe {

/// The charts of the chosen row. Each uses the weights of that row's own split, so that the arithmetic adds up.
std::vector<ChartSpec> rowCharts();
Chart probabilitiesChart(const View& view);

} // namespace cawpe
