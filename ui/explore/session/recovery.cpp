#include "ui/explore/session/recovery.h"

#include "core/project/project_file.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace cawpe {
namespace {

QDir folder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved"};
}

} // namespace

Recovery::Recovery(JobPool& pool, std::function<void(const QString&)> onFailure)
    : m_path(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".cawpe")), m_lock(m_path + ".lock"),
      m_saving(pool), m_onFailure(std::move(onFailure))
{
}

Recovery::~Recovery()
{
    discard();
}

void Recovery::lock()
{
    if (!m_lock.isLocked() && folder().mkpath("."))
        m_lock.tryLock(0);
}

void Recovery::adopt(const QString& path)
{
    discard();
    lock();
    QFile::rename(path, m_path);
}

void Recovery::keep(const Project& project)
{
    if (project == m_kept)
        return;
    m_kept = project;
    lock();
    const auto save = [path = m_path, project, writing = m_writing](const Progress& progress) {
        const std::scoped_lock lock(*writing);
        progress.report(0);
        saveProject(path, project, progress);
        return true;
    };
    m_saving.start(
        Priority::Analysis, save, [](bool) {},
        [this](const std::exception_ptr& failure) { m_onFailure(describe(failure)); });
}

void Recovery::discard()
{
    m_saving.cancel();
    m_kept = {};
    const std::scoped_lock lock(*m_writing);
    QFile::remove(m_path);
}

QString Recovery::abandonedCopy()
{
    for (const QFileInfo& copy : folder().entryInfoList({"*.cawpe"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // Stale only if its process is gone, however old.
        if (lock.tryLock(0))
            return copy.filePath();
    }
    return {};
}

} // namespace cawpe
