#pragma once

#include "core/support/queries.h"
#include "ui/jobs/job_runner.h"

namespace cawpe {

/// The window's queries: slow answers come from the pool, and the owner hears when one starts or arrives.
class BackgroundQueries : public Queries {
public:
    BackgroundQueries(JobPool& pool, std::function<void()> onStart, std::function<void()> onArrival);

    void clear() { m_entries.clear(); }
    /// Cancels what is running. Those results fail as stopped until resume().
    void stop();
    void resume();
    bool hasStopped() const;
    /// The mean progress of the running jobs, or none if there are none.
    std::optional<double> progress() const;

private:
    struct Entry {
        explicit Entry(JobPool& pool) : runner(pool) {}

        JobRunner runner;
        QueryPtr query;
        Value value;
        std::exception_ptr failure;
        bool stopped = false;
    };

    Value answer(const Slot& slot, QueryPtr query, double seconds) override;

    std::function<void()> m_onStart;
    std::function<void()> m_onArrival;
    std::map<Slot, Entry> m_entries;
};

} // namespace cawpe
