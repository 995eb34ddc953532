#pragma once

#include "core/support/error.h"

#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace cawpe {

/// A stable sort by a 32-bit key, a byte at a time. `spare` is working space that the caller may keep.
template <typename T>
void radixSort(std::vector<T>& items, std::uint32_t T::*key, std::vector<T>& spare, const std::stop_token& stop)
{
    constexpr int Bytes = 4;
    const auto byteOf = [key](const T& item, int byte) { return (item.*key >> (8 * byte)) & 255; };
    std::array<std::array<int, 256>, Bytes> places{};
    for (const T& item : items) {
#pragma GCC unroll 4
        for (int byte = 0; byte < Bytes; ++byte)
            ++places[byte][byteOf(item, byte)];
    }
    spare.resize(items.size());
    for (int byte = 0; byte < Bytes; ++byte) {
        throwIfStopped(stop);
        if (items.empty() || places[byte][byteOf(items.front(), byte)] == std::ssize(items))
            continue;
        std::exclusive_scan(places[byte].begin(), places[byte].end(), places[byte].begin(), 0);
        for (const T& item : items)
            spare[places[byte][byteOf(item, byte)]++] = item;
        items.swap(spare);
    }
}

} // namespace cawpe
