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
    /// The dataset and splits that `predictions` were made on. An opened project brings its own, to be used in place
    /// of new ones until the data, roles, protocol or seed change, so that its numbers outlive changes to the defaults.
    PlanPtr plan;
};

/// Reads the source's file or pasted cells again. Throws InputError, also if the file is gone.
TablePtr rereadTable(const Source& source, const ReadOptions& options, const Progress& progress = {});
/// The options of the command that make these choices. The words are not quoted for a shell.
QStringList commandWords(const ReadOptions& options, const Roles& roles);

} // namespace cawpe
