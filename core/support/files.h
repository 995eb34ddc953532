#pragma once

#include <QByteArray>
#include <QString>

#include <functional>

class QFile;
class QIODevice;

namespace cawpe {

/// The kinds of file that the program both reads and writes. Only a file of the same kind may replace one of these
/// that it has read, and nothing may replace any other file that it has read.
enum class FileKind { Other, Project, Study, Predictions, Sandbox };

/// Keeps this process's outputs from replacing `path`, under any of its names.
void protectInput(const QString& path, FileKind kind = FileKind::Other);
/// For use before long work. Throws InputError if `path` is a protected input, or plainly cannot be written.
void checkWritable(const QString& path);

/// Replaces `path` with what `write` produces, or throws and leaves the old file whole. It never replaces an input.
/// A pipe or a device is written to, and stays what it is.
void saveAtomically(const QString& path, const std::function<void(QIODevice&)>& write, FileKind kind = FileKind::Other);
void saveAtomically(const QString& path, const QByteArray& content, FileKind kind = FileKind::Other);
/// Also protects the file. Throws InputError, with the file's name and the cause.
void openToRead(QFile& file, FileKind kind = FileKind::Other);
/// For small files and bundled resources, which it does not protect. Throws InputError.
QByteArray readWholeFile(const QString& path);
void makeFolder(const QString& path);

/// A file as it was when it was read or written, to tell whether another program has written it since.
class FileStamp {
public:
    FileStamp() = default;
    explicit FileStamp(const QString& path);
    /// Whether `path` now holds something else than what was stamped, which saving there would lose.
    bool isOutdatedAt(const QString& path) const;

private:
    QString m_path;
    qint64 m_size = 0;
    qint64 m_modified = 0;
};

} // namespace cawpe
