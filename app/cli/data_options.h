#pragma once

#include "app/cli/command.h"
#include "core/project/project.h"

namespace cawpe {

/// The options that say how to read a file.
QList<QCommandLineOption> readingOptions();
/// Those, and the options that say which columns and rows to use.
QList<QCommandLineOption> dataOptions();
/// Commas separate the names, unless a backslash comes before one.
QStringList namesFrom(const Arguments& arguments, const QString& option);
Source readSource(const QString& path, const Arguments& arguments, const Table* trained = nullptr);
Roles rolesFrom(const Arguments& arguments);
/// The doubt about the target and the notices, each with the options that act on it.
QStringList noticeLines(const Prepared& prepared);
/// What `inspect --json` prints, and the "data" of `evaluate --json`.
QJsonObject dataJson(const Prepared& prepared);

} // namespace cawpe
