#include "core/support/files.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <QBuffer>
#include <QDateTime>
#include <QDir>
#include <QSaveFile>

#include <cerrno>
#include <filesystem>
#include <map>
#include <mutex>
#include <unistd.h>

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

/// A file that this process has read.
struct Input {
    QString path;
    FileKind kind;
};

std::mutex inputsMutex;
/// By canonical path with the case folded, since some file systems ignore case.
std::multimap<QString, Input> inputs;

bool isSameFile(const QString& a, const QString& b)
{
    std::error_code ignored;
    return std::filesystem::equivalent(QFile::encodeName(a).toStdString(), QFile::encodeName(b).toStdString(), ignored);
}

void checkNotAnInput(const QString& path, FileKind kind)
{
    const QString canonical = QFileInfo(path).canonicalFilePath();
    const auto wouldBeLost = [&](const auto& entry) {
        return (kind == FileKind::Other || kind != entry.second.kind) && isSameFile(entry.second.path, canonical);
    };
    const std::scoped_lock lock(inputsMutex);
    const auto [first, last] = inputs.equal_range(canonical.toCaseFolded());
    if (std::any_of(first, last, wouldBeLost))
        throw InputError(fill(tr("%1 is an input of this work, so it was not replaced. Choose another name."), path));
}

bool isStandardOutput(const QString& path)
{
    return isSameFile(path, "/dev/stdout");
}

/// Standard output counts even if it is a plain file, since the shell may be adding to that.
bool isStream(const QString& path)
{
    const QFileInfo file(path);
    return isStandardOutput(path) || (file.exists() && !file.isFile() && !file.isDir());
}

Error writeFailure(const QString& path, const QString& cause)
{
    return Error(fill(tr("%1 could not be written: %2"), path, cause));
}

/// Qt's commit() syncs too, but ignores the outcome, and that is when a network disk reports a full quota.
bool reachesTheDisk(QFileDevice& file)
{
    const auto isUnsupported = [] { return errno == EINVAL || errno == ENOTSUP; };
    return file.flush() && (fdatasync(file.handle()) == 0 || isUnsupported());
}

void replaceFile(const QString& path, const std::function<void(QIODevice&)>& write)
{
    CheckedFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        throw writeFailure(path, file.errorString());
    try {
        write(file);
    } catch (const Error&) {
        if (file.shortfall.isEmpty())
            throw;
    }
    if (!file.shortfall.isEmpty() || !reachesTheDisk(file))
        throw writeFailure(path, file.shortfall.isEmpty() ? qt_error_string(errno) : file.shortfall);
    if (!file.commit())
        throw writeFailure(path, file.errorString());
}

/// Sends nothing until all is ready, so that a failure leaves no half of a file in the pipe.
void sendToStream(const QString& path, const std::function<void(QIODevice&)>& write)
{
    QBuffer content;
    content.open(QIODevice::WriteOnly);
    write(content);
    QFile stream(path);
    const QIODevice::OpenMode mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    const bool isOpen = isStandardOutput(path) ? stream.open(STDOUT_FILENO, mode) : stream.open(mode);
    if (!isOpen || stream.write(content.data()) != content.size())
        throw writeFailure(path, qt_error_string(errno));
}

void open(QFile& file)
{
    if (QFileInfo(file).isDir())
        throw InputError(fill(tr("%1 is a folder, not a file."), file.fileName()));
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(fill(tr("%1 could not be opened: %2"), file.fileName(), file.errorString()));
}

} // namespace

void protectInput(const QString& path, FileKind kind)
{
    if (!QFileInfo(path).isFile())
        return;
    const QString canonical = QFileInfo(path).canonicalFilePath();
    const std::scoped_lock lock(inputsMutex);
    const auto [first, last] = inputs.equal_range(canonical.toCaseFolded());
    const auto known = std::find_if(first, last, [&](const auto& entry) { return entry.second.path == canonical; });
    if (known == last)
        inputs.emplace(canonical.toCaseFolded(), Input{.path = canonical, .kind = kind});
    else if (kind != FileKind::Other) // A project that was also tried as data can still be saved.
        known->second.kind = kind;
}

void checkWritable(const QString& path)
{
    checkNotAnInput(path, FileKind::Other);
    const QFileInfo file(path);
    if (file.fileName().isEmpty() || file.isDir() || !file.dir().exists())
        throw InputError(fill(tr("\"%1\" is not the name of a file in a folder that exists."), path));
    if ((file.exists() && !file.isWritable()) || (!isStream(path) && !QFileInfo(file.path()).isWritable()))
        throw InputError(fill(tr("%1 is read-only, or in a read-only folder."), path));
}

void saveAtomically(const QString& path, const std::function<void(QIODevice&)>& write, FileKind kind)
{
    checkNotAnInput(path, kind);
    if (isStream(path))
        sendToStream(path, write);
    else
        replaceFile(path, write);
}

void saveAtomically(const QString& path, const QByteArray& content, FileKind kind)
{
    const auto write = [&](QIODevice& device) { device.write(content); };
    saveAtomically(path, write, kind);
}

void openToRead(QFile& file, FileKind kind)
{
    open(file);
    protectInput(file.fileName(), kind);
}

QByteArray readWholeFile(const QString& path)
{
    QFile file(path);
    open(file);
    return file.readAll();
}

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        throw Error(fill(tr("The folder %1 could not be created."), path));
}

FileStamp::FileStamp(const QString& path)
{
    const QFileInfo file(path);
    m_path = file.canonicalFilePath();
    m_size = file.size();
    m_modified = file.lastModified().toMSecsSinceEpoch();
}

bool FileStamp::isOutdatedAt(const QString& path) const
{
    const FileStamp now(path);
    return !now.m_path.isEmpty() && (now.m_path != m_path || now.m_size != m_size || now.m_modified != m_modified);
}

} // namespace cawpe
