#pragma once

#include "core/evaluation/attempt.h"
#include "core/evaluation/results.h"
#include "core/project/figure_edits.h"

namespace cawpe {

/// All that a `.cawpe` file holds. Cheap to copy.
struct Project {
    RunSpec spec;
    /// An opened project's plan is used in place of a new one until the data, roles, protocol or seed change.
    Results results;
    Attempts attempts;
    EditsByChart figures;

    bool operator==(const Project&) const = default;
};

/// Reads the source's file or pasted cells again. Throws InputError, also if the file is gone.
TablePtr rereadTable(const Source& source, const ReadOptions& options, const Progress& progress = {});

} // namespace cawpe
