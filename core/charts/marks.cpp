#include "core/charts/marks.h"

#include "core/combiners/alpha.h"
#include "core/combiners/weighting.h"
#include "core/data/column.h"
#include "core/support/text.h"

namespace cawpe {

Raster regionRaster(MatrixView probabilities, int columns, Extent extent, const QStringList& classes)
{
    Raster raster{extent.left, extent.right, extent.bottom, extent.top, columns, probabilities.rows() / columns};
    raster.inkNames = classes;
    for (int label = 0; label < classes.size(); ++label)
        raster.inks.push_back(Ink::ofClass(label).faded(0.46F)); // Pale, so that rows on top stand out.
    raster.inkOf = decisions(probabilities);
    for (int cell = 0; cell < probabilities.rows(); ++cell)
        raster.strength.push_back(probabilities(cell, raster.inkOf[cell]));
    return raster;
}

Panel disagreementPanel(const Matrix& shares, const QStringList& names, double fullInk)
{
    if (fullInk == 0)
        fullInk = std::max(0.25F, 1.4F * std::ranges::max(shares.values()));
    Cells cells;
    for (int a = 0; a < shares.rows(); ++a) {
        for (int b = 0; b < shares.cols(); ++b) {
            const float share = shares(a, b);
            cells.cells.push_back({b, a, share, Ink{Ink::Accent}.faded(std::min(1.0F, float(share / fullInk))),
                                   a == b ? QString() : percent(share, 0)});
        }
    }
    cells.colourBars = {{tr("Rows disagreed on"), {Ink::Accent}, {{0, "0%"}, {1, percent(fullInk, 0)}}}};
    cells.tip = [shares, names](int i) {
        const int a = i / shares.cols();
        const int b = i % shares.cols();
        return fill(tr("%1 and %2 disagree on %3 of the rows"), names[a], names[b], percent(shares(a, b)));
    };
    return {.x = {.categories = names}, .y = {.categories = names}, .marks = {cells}};
}

std::vector<LegendEntry> classLegend(const QStringList& classes, LegendEntry::Symbol symbol)
{
    std::vector<LegendEntry> legend;
    for (int label = 0; label < classes.size(); ++label)
        legend.push_back({classes[label], Ink::ofClass(label), symbol});
    return legend;
}

std::vector<Tick> timeTicks(const Column& column, double low, double high)
{
    // Over this many days or seconds, whole ones are precise enough.
    constexpr double LeastSpanToRound = 5;
    if (!column.type().isDate && !column.type().isTime)
        return {};
    std::vector<Tick> ticks;
    for (const double share : {0.15, 0.5, 0.85}) {
        const double exact = std::lerp(low, high, share);
        const double value = high - low >= LeastSpanToRound ? std::round(exact) : exact;
        ticks.push_back({value, column.textOf(value)});
    }
    return ticks;
}

Axis alphaAxis()
{
    Axis axis{.title = tr("Alpha"), .min = 0, .max = 1, .valueAt = positionToAlpha};
    for (const double alpha : {0.0, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, InfiniteAlpha})
        axis.ticks.push_back({alphaToPosition(alpha), alphaText(alpha)});
    return axis;
}

Axis metricAxis(Metric metric)
{
    const bool isShare = isPercentage(metric);
    return {.title = metricName(metric),
            .format = isShare ? Axis::Percent : Axis::Number,
            .leastSpan = metric == Metric::Nll ? 0.1 : 0.04};
}

Axis differenceAxis(Metric metric, const QString& title)
{
    Axis axis = metricAxis(metric);
    axis.title = isPercentage(metric) ? fill(tr("%1 (points)"), title) : title;
    axis.format = isPercentage(metric) ? Axis::Points : Axis::Number;
    return axis;
}

Axis shareAxis(const QString& title)
{
    return {.title = title, .format = Axis::Percent, .min = 0, .max = 1};
}

} // namespace cawpe
