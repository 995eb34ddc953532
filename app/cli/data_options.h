#pragma once

#include "app/cli/command.h"
#include "core/evaluation/options/run_options.h"

namespace cawpe {

/// The declared options of some groups, joined by |.
QList<QCommandLineOption> commandOptions(int groups);
/// The choices that those options make. It has no tables yet.
RunSpec specFrom(const Arguments& arguments);
/// Commas separate the names, unless a backslash comes before one.
QStringList namesFrom(const Arguments& arguments, const QString& option);
Source readSource(const QString& path, const Arguments& arguments, const Table* trained = nullptr);
/// The doubt about the target and the notices, each with the options that act on it.
QStringList noticeLines(const Prepared& prepared);
/// What `inspect --json` prints, and the "data" of `evaluate --json`.
QJsonObject dataJson(const Prepared& prepared);

} // namespace cawpe
