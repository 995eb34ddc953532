#pragma once

#include "core/explore/figures/chart_list.h"

namespace cawpe {

/// The learning curve, which fits every member again on fewer rows.
std::vector<ChartSpec> learningCharts();

} // namespace cawpe
