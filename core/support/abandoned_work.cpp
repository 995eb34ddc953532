#include "core/support/abandoned_work.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace cawpe {
namespace {

std::mutex mutex;

/// Call it with the mutex held.
std::vector<std::future<void>>& stillRunning()
{
    static std::vector<std::future<void>> all;
    std::erase_if(all, [](const std::future<void>& work) {
        return work.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    return all;
}

} // namespace

void abandon(std::future<void> work)
{
    const std::scoped_lock lock(mutex);
    stillRunning().push_back(std::move(work));
}

int exitWithoutWaiting(int status)
{
    const std::scoped_lock lock(mutex);
    if (!stillRunning().empty()) {
        std::fflush(nullptr);
        std::_Exit(status);
    }
    return status;
}

} // namespace cawpe
