#pragma once

#include "core/charts/marks.h"
#include "core/data/dataset.h"
#include "core/support/progress.h"

namespace cawpe {

/// A plane through the space of the features: where each row falls on it, and which row each of its points stands for.
struct MapPlane {
    Axis x;
    Axis y;
    std::vector<float> rowX;
    std::vector<float> rowY;
    Extent extent;
    /// What the map is, if the data has more dimensions than it.
    QString explanation;
    /// The value of a feature at a point.
    std::function<double(int feature, double x, double y)> valueAt;

    /// The other features follow their trend with these two, so that the slice passes through the rows.
    static MapPlane ofFeatures(const Dataset& data, int xFeature, int yFeature);
    /// Of the standardised numeric and one-hot categorical features.
    static MapPlane ofPrincipalComponents(const Dataset& data, const Progress& progress);

    /// The centres of a grid's cells as unlabelled rows, in the order that regionRaster() takes.
    Dataset grid(const Dataset& like, Extent window, int columns, int rows) const;
};

} // namespace cawpe
