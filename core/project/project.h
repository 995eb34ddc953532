#pragma once

#include "core/data/prepare.h"
#include "core/evaluation/experiment.h"
#include "core/evaluation/prediction_set.h"
#include "core/io/read_table.h"

#include <map>

namespace cawpe {

/// A table and where it came from.
struct Source {
    /// Empty for cells that were pasted or generated.
    QString path;
    ReadOptions options;
    TablePtr table;

    bool operator==(const Source&) const = default;
};

/// All that a `.cawpe` file holds. Cheap to copy.
struct Project {
    Source source;
    /// Has no table unless the user gave a test file.
    Source test;
    Roles roles;
    Experiment experiment;
    /// The finished members' predictions under the settings above, by the text of their shortest recipes.
    std::map<QString, PredictionsPtr> predictions;
};

} // namespace cawpe
