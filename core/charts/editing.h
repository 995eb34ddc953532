#pragma once

#include "core/charts/chart.h"

namespace cawpe {

/// The named marks, each name once, and then the chart's further entries.
std::vector<LegendEntry> legendOf(const Chart& chart);
/// Whether it shows plain numbers, and so can be given limits.
bool takesLimits(const Axis& axis);
/// An axis is changed in every panel that shares the first panel's name for it.
Chart edited(Chart chart, const FigureEdits& edits);

} // namespace cawpe
