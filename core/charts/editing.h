#pragma once

#include "core/charts/chart.h"

namespace cawpe {

/// The named marks, each name once, and then the chart's further entries.
std::vector<LegendEntry> legendOf(const Chart& chart);
/// False of an entry that only explains a colour, such as that of a region or a rule.
bool canHide(const Chart& chart, const QString& series);
/// Whether it shows plain numbers, and so can be given limits.
bool takesLimits(const Axis& axis);
/// An axis is changed in every panel that shares the first panel's name for it.
Chart edited(Chart chart, const FigureEdits& edits);

} // namespace cawpe
