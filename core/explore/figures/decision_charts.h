#pragma once

#include "core/explore/figures/chart_list.h"

namespace cawpe {

/// What the decision rule does, and what another threshold would do.
std::vector<ChartSpec> decisionCharts();

} // namespace cawpe
