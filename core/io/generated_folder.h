#pragma once

#include <QMap>
#include <QStringList>

namespace cawpe {

/// Where writeGeneratedFolder() puts the files that stand in its way.
inline constexpr auto ReplacedFolder = "replaced";

/// Makes `folder` hold `files`, by their relative paths, in place of what an earlier call wrote there. Nothing else is
/// lost: a file that was not written so, or has been edited since, stays, or moves under ReplacedFolder if its name is
/// needed. Returns the paths that moved. Throws InputError, before it writes, if it would replace an input.
QStringList writeGeneratedFolder(const QString& folder, const QMap<QString, QByteArray>& files);

/// Tells the user of the paths that moved.
QString movedFilesText(const QString& folder, const QStringList& moved);

} // namespace cawpe
