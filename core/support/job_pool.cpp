#include "core/support/job_pool.h"

#include <QThread>

#include <memory>

namespace cawpe {
namespace {

/// Hands out a loop's indices to whichever threads turn up.
class SharedLoop {
public:
    SharedLoop(int count, const std::function<void(int)>& body) : m_body(body), m_count(count) {}

    void join()
    {
        std::unique_lock lock(m_mutex);
        while (m_next < m_count && !m_failure) {
            const int index = m_next++;
            ++m_running;
            lock.unlock();
            std::exception_ptr failure;
            try {
                m_body(index);
            } catch (...) {
                failure = std::current_exception();
            }
            lock.lock();
            if (!m_failure)
                m_failure = failure;
            --m_running;
        }
        m_idle.notify_all();
    }

    void finish()
    {
        std::unique_lock lock(m_mutex);
        m_idle.wait(lock, [this] { return m_running == 0; });
        if (m_failure)
            std::rethrow_exception(m_failure);
    }

private:
    const std::function<void(int)>& m_body; // A thread that turns up after finish() never reaches it.
    const int m_count;
    std::mutex m_mutex;
    std::condition_variable m_idle;
    int m_next = 0;
    int m_running = 0;
    std::exception_ptr m_failure;
};

} // namespace

JobPool::JobPool(int threads) : m_threads(threads > 0 ? threads : QThread::idealThreadCount())
{
    for (int i = 0; i < m_threads; ++i)
        m_workers.emplace_back([this](const std::stop_token& stop) { work(stop, Priority::Fit); });
    m_workers.emplace_back([this](const std::stop_token& stop) { work(stop, Priority::Interactive); });
}

JobPool::~JobPool()
{
    for (std::jthread& worker : m_workers)
        worker.request_stop();
}

void JobPool::submit(Priority priority, std::function<void()> job)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_queue.emplace(priority, std::move(job));
    }
    m_wake.notify_all();
}

void JobPool::forEach(int count, const std::function<void(int)>& body)
{
    const auto loop = std::make_shared<SharedLoop>(count, body);
    for (int helper = 1; helper < std::min(count, m_threads); ++helper)
        submit(Priority::Analysis, [loop] { loop->join(); });
    loop->join();
    loop->finish();
}

void JobPool::work(const std::stop_token& stop, Priority lowest)
{
    while (true) {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, stop, [&] { return !m_queue.empty() && m_queue.begin()->first <= lowest; });
        if (stop.stop_requested())
            return;
        const std::function<void()> job = std::move(m_queue.extract(m_queue.begin()).mapped());
        lock.unlock();
        job();
    }
}

} // namespace cawpe
