#include "core/study/study_run.h"

#include "core/evaluation/member_run.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

JobRecord fitAndWrite(const PlanPtr& plan, const Recipe& recipe, const JobFiles& files, const std::stop_token& stop)
{
    MemberRun run(plan, recipe);
    const std::stop_callback forward(stop, [&run] { run.stop(); });
    run.runFit(0);
    const double fitSeconds = run.status().seconds;
    for (int fit = 1; fit < run.fitCount(); ++fit)
        run.runFit(fit);
    const MemberRun::Status status = run.status();
    if (status.predictions) {
        files.write(*plan, *status.predictions, fitSeconds);
        return {JobState::Done, status.seconds};
    }
    throwIfStopped(stop);
    files.writeFailure(status.error);
    return {JobState::Failed, 0, status.error};
}

} // namespace

StudyRun::StudyRun(StudyStatus studyStatus, std::vector<Job> jobs)
    : m_jobs(std::move(jobs)), m_studyStatus(std::move(studyStatus))
{
    for (const Job job : m_jobs)
        m_studyStatus.record(job) = {};
}

void StudyRun::run(JobPool& pool, const std::stop_token& stop)
{
    DatasetCache cache(m_studyStatus.datasetCount(), stop);
    pool.forEach(int(m_jobs.size()), [&](int index) {
        throwIfStopped(stop);
        const Job job = m_jobs[index];
        note(job, {JobState::Running});
        try {
            note(job, attempt(job, cache, stop));
        } catch (const InputError& error) {
            note(job, {JobState::Failed, 0, error.message()});
        } catch (...) {
            note(job, {});
            throw;
        }
    });
}

StudyStatus StudyRun::snapshot() const
{
    const std::scoped_lock lock(m_mutex);
    return m_studyStatus;
}

JobRecord StudyRun::attempt(Job job, DatasetCache& cache, const std::stop_token& stop) const
{
    const DatasetEntry& entry = m_studyStatus.datasets[job.dataset].entry;
    const StudyMember& member = m_studyStatus.classifiers.members[job.member];
    const auto loaded = cache.get(job.dataset, entry);
    const JobFiles files(member, entry.name, loaded->fingerprint, job.resample, m_studyStatus.study.seed);
    // Another worker may have got there since the status was read.
    if (JobRecord record = files.inspect(); record.state == JobState::Done)
        return record;
    if (files.areForeign())
        throw InputError(fill(tr("%1 holds another tool's predictions, which are left as they are. Choose another "
                                 "results folder."),
                              member.folder));
    return fitAndWrite(planOfResample(loaded->data, job.resample, m_studyStatus.study.seed), member.recipe, files,
                       stop);
}

void StudyRun::note(Job job, JobRecord record)
{
    const std::scoped_lock lock(m_mutex);
    m_studyStatus.record(job) = std::move(record);
}

} // namespace cawpe
