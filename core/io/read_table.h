#pragma once

#include "core/data/table.h"
#include "core/support/progress.h"

namespace cawpe {

/// The user's overrides. What is not set is decided from the file.
struct ReadOptions {
    bool operator==(const ReadOptions&) const = default;
};

/// Reads a file or a bundled resource in any supported format. Throws InputError with the file, line and cause.
TablePtr readTable(const QString& path, const ReadOptions& options = {}, const Progress& progress = {});

} // namespace cawpe
