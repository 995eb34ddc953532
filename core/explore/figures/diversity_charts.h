#pragma once

#include "core/explore/figures/chart_list.h"

namespace cawpe {

std::vector<ChartSpec> diversityCharts();
/// The cases along the x axis of "error-grid": those that any member gets wrong, hardest first.
std::shared_ptr<const std::vector<int>> errorGridCases(const View& view);

} // namespace cawpe
