#pragma once

#include "core/explore/chart_list.h"

namespace cawpe {

/// The charts that fit every member again: permutation importance and the learning curve.
std::vector<ChartSpec> refitCharts();

} // namespace cawpe
