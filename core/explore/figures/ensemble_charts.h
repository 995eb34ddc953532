#pragma once

#include "core/explore/figures/chart_list.h"

namespace cawpe {

std::vector<ChartSpec> ensembleCharts();

/// What the member that ViewOptions::confusionOf names decides, or else the ensemble.
std::vector<int> shownDecisions(const View& view);

} // namespace cawpe
