#pragma once

#include "ui/charts/scale.h"

namespace cawpe {

struct Hit {
    /// Plain text. Empty if there is nothing to say.
    QString tip;
    /// The key of the bar, point or cell, or -1.
    int key = -1;
};

/// What lies under a pixel of a panel, topmost first. Where only lines do, their values at the nearest x.
Hit hitTest(const Panel& panel, const Plot& plot, QPointF pixel);
/// The tip of one of a mark's bars, points or cells.
QString tipOf(const Panel& panel, const Mark& mark, int item);

} // namespace cawpe
