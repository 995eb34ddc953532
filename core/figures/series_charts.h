#pragma once

#include "core/figures/chart_list.h"

namespace cawpe {

std::vector<ChartSpec> seriesCharts();

} // namespace cawpe
