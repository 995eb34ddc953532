#pragma once

/// Marks the library's interface. It passes only numbers, pointers and plain structs, so that no inline code built
/// for one processor is shared with the program. Results never depend on where the data lies in memory.
#define CAWPE_KERNEL __attribute__((visibility("default")))

namespace cawpe::kernels {

/// The floats in the widest vector. An array described as padded holds a multiple of this.
inline constexpr int Padding = 16;

constexpr int padded(int count)
{
    return (count + Padding - 1) / Padding * Padding;
}

/// "AVX-512", "AVX2" or "plain": the build that the loader chose.
CAWPE_KERNEL const char* vectorPath();

} // namespace cawpe::kernels
