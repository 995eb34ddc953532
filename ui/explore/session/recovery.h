#pragma once

#include "core/project/project.h"
#include "ui/jobs/job_runner.h"

#include <QLockFile>

#include <mutex>

namespace cawpe {

/// Keeps a copy of unsaved work in the user's data folder, and finds the copies that a crash left there.
class Recovery {
public:
    /// `onFailure` is told why a copy could not be kept.
    Recovery(JobPool& pool, std::function<void(const QString&)> onFailure);
    ~Recovery();

    void keep(const Project& project);
    /// Takes over an abandoned copy, so that the work is never without one.
    void adopt(const QString& path);
    void discard();
    /// The newest copy whose program is no longer running, or nothing.
    static QString abandonedCopy();

private:
    void lock();

    QString m_path;
    QLockFile m_lock;
    JobRunner m_saving;
    /// Held while the copy is written, so that a cancelled save cannot land after its removal or after a newer one.
    std::shared_ptr<std::mutex> m_writing = std::make_shared<std::mutex>();
    /// What the copy holds, so that a change of view does not write it again.
    Project m_kept;
    std::function<void(const QString&)> m_onFailure;
};

} // namespace cawpe
