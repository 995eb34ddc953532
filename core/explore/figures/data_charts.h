#pragma once

#include "core/data/prepare.h"
#include "core/explore/figures/chart_list.h"
#include "core/explore/figures/histogram.h"

namespace cawpe {

std::vector<ChartSpec> dataCharts();

/// Any of the table's columns, in use or not, over the rows in use. It is split by class if there are classes.
Histogram histogramOf(const Prepared& prepared, int column);
Chart distributionChart(const Prepared& prepared, int column);
/// The ink of one of a Histogram's groups, among this many classes.
Ink groupInk(int group, int classes);

} // namespace cawpe
