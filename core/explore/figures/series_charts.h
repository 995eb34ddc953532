#pragma once

#include "core/explore/figures/chart_list.h"

namespace cawpe {

std::vector<ChartSpec> seriesCharts();

} // namespace cawpe
