#include "ui/jobs/background_results.h"

#include "core/support/text.h"

namespace cawpe {

BackgroundResults::BackgroundResults(JobPool& pool, std::function<void()> onStart, std::function<void()> onArrival)
    : Deferred(pool), m_onStart(std::move(onStart)), m_onArrival(std::move(onArrival))
{
}

Deferred::Value BackgroundResults::obtain(const Request& request, Computation compute)
{
    constexpr double Unnoticed = 0.012;
    constexpr double Brief = 3;
    Slot& slot = m_slots.try_emplace(request.slot, pool()).first->second;
    const bool isIdle = !slot.value && !slot.failure && !slot.stopped && !slot.runner.isRunning();
    if (slot.key != request.key || isIdle) {
        slot.runner.cancel();
        slot.key = request.key;
        slot.value = nullptr;
        slot.failure = nullptr;
        slot.stopped = false;
        if (request.seconds < Unnoticed) {
            slot.value = compute(Progress());
        } else {
            slot.runner.start(
                request.seconds < Brief ? Priority::Interactive : Priority::Analysis, std::move(compute),
                [this, &slot](Value value) {
                    slot.value = std::move(value);
                    m_onArrival();
                },
                [this, &slot](const std::exception_ptr& failure) {
                    slot.failure = failure;
                    m_onArrival();
                });
            m_onStart();
        }
    }
    if (slot.stopped)
        throw Error(tr("Stopped. Resume, at the bottom of the window, finishes it."));
    if (slot.failure)
        std::rethrow_exception(slot.failure);
    return slot.value;
}

void BackgroundResults::stop()
{
    for (auto& [name, slot] : m_slots) {
        slot.stopped = slot.stopped || slot.runner.isRunning();
        slot.runner.cancel();
    }
}

void BackgroundResults::resume()
{
    for (auto& [name, slot] : m_slots)
        slot.stopped = false;
}

bool BackgroundResults::hasStopped() const
{
    return std::ranges::any_of(m_slots, [](const auto& entry) { return entry.second.stopped; });
}

std::optional<double> BackgroundResults::progress() const
{
    double sum = 0;
    int running = 0;
    for (const auto& [name, slot] : m_slots) {
        sum += slot.runner.fraction();
        running += slot.runner.isRunning();
    }
    return running > 0 ? std::optional(sum / running) : std::nullopt;
}

} // namespace cawpe
