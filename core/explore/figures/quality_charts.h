#pragma once

#include "core/explore/figures/chart_list.h"

namespace cawpe {

/// How good the probabilities are.
std::vector<ChartSpec> qualityCharts();

} // namespace cawpe
