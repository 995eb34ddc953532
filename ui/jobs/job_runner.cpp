#include "ui/jobs/job_runner.h"

#include <utility>

namespace cawpe {

JobRunner::JobRunner(JobPool& pool) : m_pool(pool)
{
    // Polled, so that no worker ever touches a Qt object.
    m_timer.setInterval(5);
    m_timer.callOnTimeout([this] { poll(); });
}

JobRunner::~JobRunner()
{
    cancel();
}

void JobRunner::launch(Priority priority, std::function<void(const Progress&)> work, std::function<void()> onDone,
                       OnFailure onFailure)
{
    cancel();
    m_job = std::make_shared<Job>();
    m_onDone = std::move(onDone);
    m_onFailure = std::move(onFailure);
    m_pool.submit(priority, [job = m_job, work = std::move(work)] {
        try {
            job->progress.report(0);
            work(job->progress);
        } catch (...) {
            job->failure = std::current_exception();
        }
        job->finished = true;
    });
    m_timer.start();
}

void JobRunner::cancel()
{
    m_timer.stop();
    if (const std::shared_ptr<Job> job = std::exchange(m_job, nullptr))
        job->progress.requestStop();
    m_onDone = {};
    m_onFailure = {};
}

void JobRunner::poll()
{
    if (!m_job->finished)
        return;
    m_timer.stop();
    // Taken out first, because a handler may start the next job.
    const std::shared_ptr<Job> job = std::exchange(m_job, nullptr);
    const std::function<void()> onDone = std::exchange(m_onDone, {});
    const OnFailure onFailure = std::exchange(m_onFailure, {});
    if (job->failure)
        onFailure(job->failure);
    else
        onDone();
}

} // namespace cawpe
