#pragma once

#include "core/study/running/study_status.h"

namespace cawpe {

/// Works through some of a study's jobs, while other threads watch.
class StudyRun {
public:
    StudyRun(StudyStatus status, std::vector<Job> jobs);

    /// A failed job is recorded and the rest go on. Throws Cancelled, or Error if a result cannot be written.
    void run(JobPool& pool, const std::stop_token& stop);
    StudyStatus snapshot() const;

private:
    JobRecord runJob(Job job, DatasetCache& cache, const std::stop_token& stop) const;
    void note(Job job, JobRecord record);

    const std::vector<Job> m_jobs;
    mutable std::mutex m_mutex;
    /// Only its records change.
    StudyStatus m_status;
};

} // namespace cawpe
