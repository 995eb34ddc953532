#pragma once

#include <QString>

namespace cawpe {

/// The part of a project's archive that describes the rest.
inline constexpr auto ProjectJsonPart = "project.json";

/// Goes by the file's ending, or else by what it holds, since `--save` takes any name.
bool isProjectFile(const QString& path);
/// The name of a project's dataset, without reading its rows. Empty if the file is damaged.
QString datasetNameInProject(const QString& path);

} // namespace cawpe
