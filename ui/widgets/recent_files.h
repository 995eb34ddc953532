#pragma once

#include <QStringList>

namespace cawpe {

/// The files that any mode opened or saved, newest first.
QStringList recentFiles();
/// Bundled files are not listed.
void rememberRecentFile(const QString& path);

} // namespace cawpe
