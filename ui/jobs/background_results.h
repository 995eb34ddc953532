#pragma once

#include "core/support/deferred.h"
#include "ui/jobs/job_runner.h"

#include <map>

namespace cawpe {

/// The window's Deferred: slow results come from the pool, and the owner hears when one starts or arrives.
class BackgroundResults : public Deferred {
public:
    BackgroundResults(JobPool& pool, std::function<void()> onStart, std::function<void()> onArrival);

    void clear() { m_slots.clear(); }
    /// Cancels what is running. Those results fail as stopped until resume().
    void stop();
    void resume();
    bool hasStopped() const;
    /// The mean progress of the running jobs, or none if there are none.
    std::optional<double> progress() const;

private:
    struct Slot {
        explicit Slot(JobPool& pool) : runner(pool) {}

        JobRunner runner;
        QString key;
        Value value;
        std::exception_ptr failure;
        bool stopped = false;
    };

    Value obtain(const Request& request, Computation compute) override;

    std::function<void()> m_onStart;
    std::function<void()> m_onArrival;
    std::map<QString, Slot> m_slots;
};

} // namespace cawpe
