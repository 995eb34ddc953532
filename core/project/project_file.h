#pragma once

#include "core/project/project.h"

namespace cawpe {

/// Its models are those that storeModels() or an earlier file gave it.
/// Replaces `path`, or throws and leaves the old file whole. The format is described in docs/project-format.md.
void saveProject(const QString& path, const Project& project, const Progress& progress = {});
/// The project as it was saved. Throws InputError if the file is damaged, or comes from a later version.
Project readProject(const QString& path, const Progress& progress = {});
/// The same, with roles that lead to its dataset under today's defaults too, for work that prepares its table again.
Project openProject(const QString& path, const Progress& progress = {});

} // namespace cawpe
