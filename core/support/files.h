#pragma once

#include <QByteArray>
#include <QString>

#include <functional>

class QIODevice;

namespace cawpe {

/// Replaces `path` with what `write` produces, or throws and leaves the old file whole.
void saveAtomically(const QString& path, const std::function<void(QIODevice&)>& write);
void saveAtomically(const QString& path, const QByteArray& content);
/// For small files and bundled resources. Throws InputError.
QByteArray readWholeFile(const QString& path);
void makeFolder(const QString& path);

} // namespace cawpe
