#pragma once

#include "core/support/job_pool.h"
#include "core/support/progress.h"

#include <QTimer>

#include <optional>

namespace cawpe {

/// Runs one job at a time on the pool and hands its result to the window's thread.
/// The newest wins: starting a job, or destroying the runner, cancels the one before, whose handlers never run.
class JobRunner {
public:
    using OnFailure = std::function<void(const std::exception_ptr&)>;

    explicit JobRunner(JobPool& pool);
    ~JobRunner();

    /// `work(const Progress&)` runs on a worker and may outlive the runner, so it captures by value.
    /// `onDone` gets what it returns.
    template <typename Work, typename OnDone>
    void start(Priority priority, Work work, OnDone onDone, OnFailure onFailure)
    {
        const auto result = std::make_shared<std::optional<std::invoke_result_t<Work, const Progress&>>>();
        launch(
            priority, [result, work = std::move(work)](const Progress& progress) { result->emplace(work(progress)); },
            [result, onDone = std::move(onDone)] { onDone(std::move(**result)); }, std::move(onFailure));
    }

    void cancel();
    bool isRunning() const { return m_job != nullptr; }
    /// What the work last reported.
    double fraction() const { return m_job ? m_job->progress.fraction() : 0; }

private:
    struct Job {
        Progress progress;
        std::exception_ptr failure;
        std::atomic<bool> finished = false;
    };

    void launch(Priority priority, std::function<void(const Progress&)> work, std::function<void()> onDone,
                OnFailure onFailure);
    void poll();

    JobPool& m_pool;
    QTimer m_timer;
    std::shared_ptr<Job> m_job;
    std::function<void()> m_onDone;
    OnFailure m_onFailure;
};

} // namespace cawpe
