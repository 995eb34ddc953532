#pragma once

#include "core/explore/chart_list.h"

namespace cawpe {

std::vector<ChartSpec> seriesCharts();

} // namespace cawpe
