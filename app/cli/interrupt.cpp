#include "app/cli/interrupt.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>

namespace cawpe {
namespace {

/// A second signal ends the program, unless it comes this soon: `timeout`, for one, sends each signal twice.
constexpr std::time_t SecondsOfEchoes = 1;

/// What a shell adds to a signal's number for the exit status.
constexpr int SignalStatus = 128;

std::atomic<int> received = 0;
std::atomic<std::time_t> firstReceivedAt = 0;

void note(int signal)
{
    if (received.exchange(signal) == 0)
        firstReceivedAt = std::time(nullptr);
    else if (firstReceivedAt != 0 && std::time(nullptr) - firstReceivedAt > SecondsOfEchoes)
        endAsInterrupted();
}

} // namespace

void deferInterrupt()
{
    std::signal(SIGINT, note);
    std::signal(SIGTERM, note);
}

bool wasInterrupted()
{
    return received != 0;
}

void endAsInterrupted()
{
    std::signal(received, SIG_DFL);
    std::raise(received);
    std::_Exit(SignalStatus + received); // Within the handler the signal waits.
}

} // namespace cawpe
