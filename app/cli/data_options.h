#pragma once

#include "app/cli/command.h"
#include "core/project/project.h"

namespace cawpe {

/// The options that say how to read a file and which columns to use.
QList<QCommandLineOption> dataOptions();
Source readSource(const QString& path, const Arguments& arguments);
Roles rolesFrom(const Arguments& arguments);
/// What `inspect --json` prints, and the "data" of `evaluate --json`.
QJsonObject dataJson(const Prepared& prepared);

} // namespace cawpe
