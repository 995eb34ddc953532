#pragma once

#include "core/support/recipe.h"

#include <QStringList>

namespace cawpe {

/// The values to try for one setting. Neighbours in the list should give similar models.
struct GridAxis {
    QString key;
    QStringList values;
    /// Where a search under a budget begins.
    int start = 0;

    /// Sorts the values, drops repeats and starts at the one nearest to `start`.
    static GridAxis of(QString key, std::vector<double> values, double start);
};

/// One index into each axis.
using GridPoint = std::vector<int>;

struct Grid {
    /// The learner, with the settings that are not tuned.
    Recipe base;
    std::vector<GridAxis> axes;
    /// Cheaper settings for the trials under a budget. An axis that is named here stays at its start.
    QMap<QString, QString> shortcuts;

    GridPoint start() const;
    Recipe at(const GridPoint& point) const;
    /// With the shortcuts taken.
    Recipe trialAt(const GridPoint& point) const;
    double pointCount() const;
    std::vector<GridPoint> points() const;
};

/// Every declared setting that `base` leaves open, over its whole range in steps of 1, 2, 5, 10.
Grid declaredGrid(const Recipe& base);

} // namespace cawpe
