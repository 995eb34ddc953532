#pragma once

#include "core/charts/chart.h"
#include "core/combiners/alpha.h"
#include "core/metrics/metrics.h"

namespace cawpe {

class Column;

struct Extent {
    double left;
    double right;
    double bottom;
    double top;

    bool operator==(const Extent&) const = default;
};

/// Decision regions shaded by confidence. `probabilities` has one row a grid cell, row by row from the bottom left.
Raster regionRaster(MatrixView probabilities, int columns, Extent extent, const QStringList& classes);
/// A heat map of pairwiseDisagreement(). `fullInk` is the share drawn darkest; 0 fits it to the largest.
Panel disagreementPanel(const Matrix& shares, const QStringList& names, double fullInk = 0);
std::vector<LegendEntry> classLegend(const QStringList& classes, LegendEntry::Symbol symbol = LegendEntry::Dot);
/// Dates or times between `low` and `high`, as the column writes them. None for any other column.
std::vector<Tick> timeTicks(const Column& column, double low, double high);
/// Alpha from 0 to infinity, on the scale of alphaToPosition().
Axis alphaAxis();
/// Fitted to its marks, but never so narrow that noise looks like a trend.
Axis metricAxis(Metric metric);
/// For one score less another.
Axis differenceAxis(Metric metric, const QString& title);
/// From 0 to 100%.
Axis shareAxis(const QString& title);

} // namespace cawpe
