#pragma once

#include "core/explore/chart_list.h"

namespace cawpe {

/// How good the probabilities are.
std::vector<ChartSpec> qualityCharts();
/// For two classes: the positive one wherever its probability is above the threshold. Ties go to the first class.
std::vector<int> thresholdDecisions(const View& view);

} // namespace cawpe
