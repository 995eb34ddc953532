#pragma once

#include "core/study/analysis/analysis.h"

namespace cawpe {

/// Training and test scores against alpha, less those at alpha 0.
Chart alphaSensitivityChart(const Analysis& analysis, int ensemble, Metric metric);
/// CAWPE over each random subset against the subset's best-ranked member.
Chart subsetsChart(const Analysis& analysis, Metric metric);
Chart scoreAgainstTimeChart(const Analysis& analysis, Metric metric);

/// The mean of each metric over the datasets.
TextTable summaryTable(const Analysis& analysis);
TextTable timingTable(const Analysis& analysis);
TextTable datasetsTable(const Analysis& analysis);

} // namespace cawpe
