#pragma once

#include "core/support/progress.h"

#include <QHash>

#include <functional>

namespace cawpe {

class JobPool;

/// A result is still being worked out. Whoever shows it says so, and is asked again when it is ready.
class Pending : public std::exception {
public:
    const char* what() const noexcept override { return "Working…"; }
};

/// Remembers slow results. The command computes them on the spot; the window, in the background.
class Deferred {
public:
    struct Request {
        /// A slot holds one result, and a newer request for it cancels the older.
        QString slot;
        /// Differs whenever an input does.
        QString key;
        /// A guess. Work too quick to notice is done at once, so that nothing flickers.
        double seconds = 1;
    };

    explicit Deferred(JobPool& pool) : m_pool(pool) {}
    virtual ~Deferred() = default;

    /// For JobPool::forEach inside `work`.
    JobPool& pool() const { return m_pool; }

    /// What `work(const Progress&)` returns, or null while it runs. Rethrows its failure.
    /// It may run on another thread and outlive the caller, so it captures by value.
    template <typename Work>
    auto find(const Request& request, Work work)
    {
        using Result = const std::invoke_result_t<Work, const Progress&>;
        return std::static_pointer_cast<Result>(
            obtain(request, [work = std::move(work)](const Progress& progress) -> Value {
                return std::make_shared<Result>(work(progress));
            }));
    }

    /// As find(), but throws Pending in place of returning null.
    template <typename Work>
    auto get(const Request& request, Work work)
    {
        if (auto result = find(request, std::move(work)))
            return result;
        throw Pending();
    }

protected:
    using Value = std::shared_ptr<const void>;
    using Computation = std::function<Value(const Progress&)>;

    virtual Value obtain(const Request& request, Computation compute) = 0;

private:
    JobPool& m_pool;
};

/// Computes each result on the calling thread.
class Immediate : public Deferred {
public:
    explicit Immediate(JobPool& pool, Progress progress = {}) : Deferred(pool), m_progress(std::move(progress)) {}

private:
    Value obtain(const Request& request, Computation compute) override
    {
        auto& [key, value] = m_results[request.slot];
        if (!value || key != request.key) {
            value = compute(m_progress);
            key = request.key;
        }
        return value;
    }

    Progress m_progress;
    QHash<QString, std::pair<QString, Value>> m_results;
};

} // namespace cawpe
