#pragma once

#include "ui/charts/chart_renderer.h"

namespace cawpe {

/// Somewhere that the keyboard's cursor can stand: a legend entry, a mark that has a key, or a handle.
struct CursorStop {
    enum class Kind { Entry, Mark, Handle };

    Kind kind = Kind::Entry;
    /// Its outline, in the chart's pixels.
    QRectF box;
    /// Where it counts as standing. Bars line up at their axis, whatever their lengths.
    QPointF place;
    /// Of a legend entry.
    QString name;
    int panel = -1;
    /// The mark among the panel's, and the bar, point or cell within it.
    int mark = -1;
    int item = -1;
    int key = -1;
    /// The point, or the end of the bar, in the panel's own units.
    QPointF value;
};

bool hasHandle(const Panel& panel);
/// Whether there is anything in it to pick, hide or zoom into.
bool takesKeys(const Chart& chart);
/// Of the chart as `renderer` last drew it: the marks in their order, and then the legend.
std::vector<CursorStop> cursorStops(const Chart& chart, const ChartRenderer& renderer);
/// The index of the stop that stands for the same thing as `earlier`, or failing that the nearest. There must be one.
int stopLike(const std::vector<CursorStop>& stops, const CursorStop& earlier);
/// The index of the next stop along `direction`, a unit step, or `from` if there is none.
int stopToward(const std::vector<CursorStop>& stops, int from, QPointF direction);

} // namespace cawpe
