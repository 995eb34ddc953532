#pragma once

#include "core/data/dataset.h"
#include "core/support/progress.h"

namespace cawpe {

/// What each feature says about the class on its own. It needs no model, so it is quick on thousands of columns.
struct FeatureRanking {
    /// The mutual information with the class, less what chance gives, as a share of the class's entropy.
    std::vector<double> shares;
    /// The greatest share that any feature got once the classes were shuffled.
    double chance = 0;

    static FeatureRanking of(const Dataset& data, const Progress& progress = {});
};

} // namespace cawpe
