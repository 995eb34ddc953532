#pragma once

#include "core/evaluation/prediction_set.h"

#include <map>

namespace cawpe {

/// What fitting has given so far. Cheap to copy.
struct Results {
    /// The dataset and splits that `predictions` were made on.
    PlanPtr plan;
    /// By Member::key().
    std::map<QString, PredictionsPtr> predictions;

    bool operator==(const Results&) const = default;
};

} // namespace cawpe
