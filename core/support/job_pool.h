#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace cawpe {

/// Jobs start in this order, and first come first served within one priority.
enum class Priority {
    Interactive, ///< Someone is watching for it. One extra worker takes only these, so fits never hold them up.
    Analysis,    ///< Slow work for a visible chart.
    Fit,
};

/// The worker threads. A job is cancelled through a stop token of its own, which it checks when it starts.
class JobPool {
public:
    /// 0 means one worker a core.
    explicit JobPool(int threads = 0);
    /// Drops the jobs that have not started and waits for the others.
    ~JobPool();

    int threads() const { return m_threads; }
    /// `job` must not throw. See Task for work that returns or fails.
    void submit(Priority priority, std::function<void()> job);
    /// Runs body(0) to body(count - 1) and rethrows the first failure.
    /// The caller counts as one of the threads, so a job may call this without deadlock.
    void forEach(int count, const std::function<void(int)>& body);

private:
    void work(const std::stop_token& stop, Priority lowest);

    int m_threads;
    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::multimap<Priority, std::function<void()>> m_queue;
    std::vector<std::jthread> m_workers;
};

} // namespace cawpe
