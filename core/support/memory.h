#pragma once

#include <stop_token>

namespace cawpe {

/// The bytes that this process may use: the machine's memory, or less under a limit such as `ulimit`, a container or
/// a cluster's scheduler sets.
double usableMemory();
/// The part of that which fits and their predictions may take.
double spareMemory();

/// Holds a share of the spare memory while it lives, and first waits until other threads leave room for it. A claim
/// that is alone never waits.
class MemoryClaim {
public:
    /// Throws Cancelled if stopped while waiting.
    MemoryClaim(double bytes, const std::stop_token& stop);
    ~MemoryClaim();
    MemoryClaim(const MemoryClaim&) = delete;
    MemoryClaim& operator=(const MemoryClaim&) = delete;

private:
    double m_bytes;
};

} // namespace cawpe
