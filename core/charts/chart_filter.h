#pragma once

#include "core/charts/marks.h"

#include <map>

namespace cawpe {

/// The part of a chart that the user has chosen to look at.
struct ChartFilter {
    /// By their names in the legend.
    QStringList hiddenSeries;
    /// The limits of each panel that is zoomed in.
    std::map<int, Extent> zooms;

    bool isEmpty() const { return hiddenSeries.isEmpty() && zooms.empty(); }
    Chart appliedTo(const Chart& chart) const;
};

/// True of curves on two visible axes of numbers.
bool canZoom(const Panel& panel);

} // namespace cawpe
