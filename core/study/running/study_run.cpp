#include "core/study/running/study_run.h"

#include "core/evaluation/member_run.h"
#include "core/support/answer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

JobRecord fitAndWrite(const PlanPtr& plan, const Recipe& recipe, const JobFiles& files, const JobStamp& stamp,
                      const std::stop_token& stop)
{
    const Answer<PredictionsPtr> fitted = answerOf([&] { return runMember(plan, recipe, stop); });
    if (!fitted.value) {
        files.writeFailure(stamp, fitted.message);
        return {JobState::Failed, 0, fitted.message};
    }
    const Predictions& predictions = **fitted.value;
    files.write(stamp, *plan, predictions, predictions.outerSeconds);
    return {JobState::Done, predictions.seconds};
}

} // namespace

StudyRun::StudyRun(StudyStatus status, std::vector<Job> jobs) : m_jobs(std::move(jobs)), m_status(std::move(status))
{
    for (const Job job : m_jobs)
        m_status.record(job) = {};
}

void StudyRun::run(JobPool& pool, const std::stop_token& stop)
{
    DatasetCache cache(m_status.datasetCount(), stop);
    pool.forEach(int(m_jobs.size()), [&](int index) {
        throwIfStopped(stop);
        const Job job = m_jobs[index];
        note(job, {JobState::Running});
        try {
            note(job, runJob(job, cache, stop));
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
    return m_status;
}

JobRecord StudyRun::runJob(Job job, DatasetCache& cache, const std::stop_token& stop) const
{
    const DatasetStatus& dataset = m_status.datasets[job.dataset];
    const StudyMember& member = m_status.classifiers.members[job.member];
    const auto loaded = cache.get(job.dataset, dataset.entry);
    if (loaded->fingerprint != dataset.fingerprint)
        throw InputError(tr("The data changed during the run."));
    const JobFiles files = m_status.filesOf(job);
    const JobStamp stamp{.seed = m_status.study.seed, .data = dataset.fingerprint, .source = dataset.sourceHash};
    // Another worker may have got there since the status was read.
    for (const StoredResult& result : files.results()) {
        if (result.stamp.isSameRun(stamp))
            return result.record();
    }
    if (files.areForeign())
        throw InputError(fill(tr("%1 holds another tool's predictions, which are left as they are. Choose another "
                                 "results folder."),
                              member.folder));
    return fitAndWrite(planOfResample(loaded->data, job.resample, m_status.study.seed), member.recipe, files, stamp,
                       stop);
}

void StudyRun::note(Job job, JobRecord record)
{
    const std::scoped_lock lock(m_mutex);
    m_status.record(job) = std::move(record);
}

} // namespace cawpe
