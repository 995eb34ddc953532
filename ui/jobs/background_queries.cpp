#include "ui/jobs/background_queries.h"

#include "core/support/text.h"

namespace cawpe {

BackgroundQueries::BackgroundQueries(JobPool& pool, std::function<void()> onStart, std::function<void()> onArrival)
    : Queries(pool), m_onStart(std::move(onStart)), m_onArrival(std::move(onArrival))
{
}

Queries::Value BackgroundQueries::answer(const Slot& slot, QueryPtr query, double seconds)
{
    constexpr double Unnoticed = 0.012;
    constexpr double Brief = 3;
    Entry& entry = m_entries.try_emplace(slot, *pool()).first->second;
    const bool isIdle = !entry.value && !entry.failure && !entry.stopped && !entry.runner.isRunning();
    if (isIdle || !entry.query->equals(*query)) {
        entry.runner.cancel();
        entry.query = query;
        entry.value = nullptr;
        entry.failure = nullptr;
        entry.stopped = false;
        if (seconds < Unnoticed) {
            entry.value = query->run(Progress());
        } else {
            entry.runner.start(
                seconds < Brief ? Priority::Interactive : Priority::Analysis,
                [query](const Progress& progress) { return query->run(progress); },
                [this, &entry](Value value) {
                    entry.value = std::move(value);
                    m_onArrival();
                },
                [this, &entry](const std::exception_ptr& failure) {
                    entry.failure = failure;
                    m_onArrival();
                });
            m_onStart();
        }
    }
    if (entry.stopped)
        throw NotApplicable(tr("Stopped. Resume, at the bottom of the window, finishes it."));
    if (entry.failure)
        std::rethrow_exception(entry.failure);
    return entry.value;
}

void BackgroundQueries::stop()
{
    for (auto& [slot, entry] : m_entries) {
        entry.stopped = entry.stopped || entry.runner.isRunning();
        entry.runner.cancel();
    }
}

void BackgroundQueries::resume()
{
    for (auto& [slot, entry] : m_entries)
        entry.stopped = false;
}

bool BackgroundQueries::hasStopped() const
{
    return std::ranges::any_of(m_entries, [](const auto& entry) { return entry.second.stopped; });
}

std::optional<double> BackgroundQueries::progress() const
{
    double sum = 0;
    int running = 0;
    for (const auto& [slot, entry] : m_entries) {
        sum += entry.runner.fraction();
        running += entry.runner.isRunning();
    }
    return running > 0 ? std::optional(sum / running) : std::nullopt;
}

} // namespace cawpe
