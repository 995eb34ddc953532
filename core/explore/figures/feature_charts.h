#pragma once

#include "core/evaluation/explaining/feature_ranking.h"
#include "core/explore/figures/chart_list.h"

namespace cawpe {

/// Which features matter, and how. A bar that stands for one feature has its index as its key.
std::vector<ChartSpec> featureCharts();
/// Throws Pending while it is worked out.
std::shared_ptr<const FeatureRanking> rankingOf(const View& view);
/// The user's choice, or else the feature that says most on its own. Throws Pending while that is worked out.
int featureOfInterest(const View& view);

} // namespace cawpe
