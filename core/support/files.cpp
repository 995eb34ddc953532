#include "core/support/files.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <QDir>
#include <QSaveFile>

#include <cerrno>

namespace cawpe {
namespace {

/// When the disk fills during a large write, Qt 6.4 returns the shorter count, records no error, and commits.
class CheckedFile : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

    /// Why a write fell short. Empty if none has.
    QString shortfall;

private:
    qint64 writeData(const char* data, qint64 size) override
    {
        const qint64 written = QSaveFile::writeData(data, size);
        if (written != size && shortfall.isEmpty())
            shortfall = qt_error_string(errno);
        return written;
    }
};

} // namespace

void saveAtomically(const QString& path, const std::function<void(QIODevice&)>& write)
{
    CheckedFile file(path);
    const auto failure = [&](const QString& cause) {
        return Error(fill(tr("%1 could not be written: %2"), path, cause));
    };
    if (!file.open(QIODevice::WriteOnly))
        throw failure(file.errorString());
    try {
        write(file);
    } catch (const Error&) {
        if (file.shortfall.isEmpty())
            throw;
    }
    // commit() would overlook a failure to write the last buffer, too.
    if (!file.shortfall.isEmpty() || !file.flush())
        throw failure(file.shortfall.isEmpty() ? qt_error_string(errno) : file.shortfall);
    if (!file.commit())
        throw failure(file.errorString());
}

void saveAtomically(const QString& path, const QByteArray& content)
{
    saveAtomically(path, [&](QIODevice& device) { device.write(content); });
}

void openToRead(QFile& file)
{
    if (QFileInfo(file).isDir())
        throw InputError(fill(tr("%1 is a folder, not a file."), file.fileName()));
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(fill(tr("%1 could not be opened: %2"), file.fileName(), file.errorString()));
}

QByteArray readWholeFile(const QString& path)
{
    QFile file(path);
    openToRead(file);
    return file.readAll();
}

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        throw Error(fill(tr("The folder %1 could not be created."), path));
}

} // namespace cawpe
