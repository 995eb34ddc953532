#include "app/cli/interrupt.h"

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace cawpe {
namespace {

std::atomic<int> received = 0;

void note(int signal)
{
    received = signal;
    std::signal(signal, SIG_DFL);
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
    std::raise(received);
    std::_Exit(EXIT_FAILURE);
}

} // namespace cawpe
