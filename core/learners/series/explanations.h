#pragma once

#include "core/data/rows.h"
#include "core/learners/series/shapelets.h"

namespace cawpe {

// What the series learners see, for charts. All points are scaled as the learners scale them by default, and rows are
// those of the dataset.

/// A series beside its nearest training series. Each one's channels lie one after another.
struct Alignment {
    int neighbourRow;
    std::vector<float> points;
    std::vector<float> neighbourPoints;
    std::vector<std::pair<int, int>> path;
};

/// The window that the learner `dtw` chooses on `train`, in points. With a single row there is none to choose.
int chosenBand(const Rows& train, Seed seed, const std::stop_token& stop);
Alignment alignWithNearest(const Rows& train, int row, int band, const std::stop_token& stop);

/// A shapelet on the series that it matches best, leaving aside the one that it was cut from.
struct PlacedShapelet {
    int sourceRow;
    /// In bits.
    double gain;
    int channel;
    int matchStart;
    /// Of that channel alone.
    std::vector<float> matchPoints;
    /// Shifted and scaled to the window that it matches.
    std::vector<float> points;
};

/// The most telling shapelets of each class, best first, without near copies. None if there is only one class.
std::vector<PlacedShapelet> bestShapelets(const Rows& rows, int perClass, Seed seed, const std::stop_token& stop);

} // namespace cawpe
