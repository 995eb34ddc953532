#pragma once

#include "core/support/error.h"

#include <atomic>
#include <memory>

namespace cawpe {

/// The link between long work and whoever waits for it. Copies share one state.
class Progress {
public:
    /// Work calls this often. It throws Cancelled once a stop is requested.
    void report(double fraction) const
    {
        m_fraction->store(fraction, std::memory_order_relaxed);
        throwIfStopped(stopToken());
    }
    double fraction() const { return m_fraction->load(std::memory_order_relaxed); }
    std::stop_token stopToken() const { return m_stop.get_token(); }
    void requestStop() { m_stop.request_stop(); }

private:
    std::stop_source m_stop;
    std::shared_ptr<std::atomic<double>> m_fraction = std::make_shared<std::atomic<double>>(0);
};

} // namespace cawpe
