#pragma once

#include "core/project/project.h"

namespace cawpe {

/// Replaces `path`, or throws and leaves the old file whole. The format is described in docs/project-format.md.
void saveProject(const QString& path, const Project& project, const Progress& progress = {});
/// Throws InputError if the file is damaged, or comes from a later version.
Project openProject(const QString& path, const Progress& progress = {});

} // namespace cawpe
