#pragma once

namespace cawpe {

/// The bytes that this process may use: the machine's memory, or less under a limit such as `ulimit`, a container or
/// a cluster's scheduler sets.
double usableMemory();

} // namespace cawpe
