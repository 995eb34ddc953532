#pragma once

#include <QByteArray>
#include <QString>

#include <functional>

class QFile;
class QIODevice;

namespace cawpe {

/// Replaces `path` with what `write` produces, or throws and leaves the old file whole.
void saveAtomically(const QString& path, const std::function<void(QIODevice&)>& write);
void saveAtomically(const QString& path, const QByteArray& content);
/// Throws InputError, with the file's name and the cause.
void openToRead(QFile& file);
/// For small files and bundled resources. Throws InputError.
QByteArray readWholeFile(const QString& path);
void makeFolder(const QString& path);

} // namespace cawpe
