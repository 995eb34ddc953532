#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace cawpe {

template <typename T>
void growTo(std::vector<T>& buffer, std::size_t size, T value = {})
{
    if (buffer.size() < size)
        buffer.resize(size, value);
}

/// Lists the distinct ranks in order by marking them, which is far quicker than sorting.
class DistinctRanks {
public:
    /// No rank is above `limit`. The result is valid until the next call.
    std::span<const int> of(std::span<const int> ranks, int limit)
    {
        growTo(m_found, ranks.size() + 1);
        const std::size_t words = limit / 64 + 1;
        int* end = m_found.data();
        if (words == 1) {
            std::uint64_t word = 0;
            for (const int rank : ranks)
                word |= std::uint64_t(1) << rank;
            end = append(word, 0, end);
        } else if (std::size_t(limit) < 3 * ranks.size()) {
            end = throughFlags(ranks, limit);
        } else if (words > 16 * ranks.size()) {
            end = std::ranges::copy(ranks, end).out;
            std::sort(m_found.data(), end);
            end = std::unique(m_found.data(), end);
        } else {
            end = throughBitSet(ranks, words);
        }
        return {m_found.data(), end};
    }

private:
    static int* append(std::uint64_t word, int base, int* out)
    {
        for (; word != 0; word &= word - 1)
            *out++ = base + std::countr_zero(word);
        return out;
    }

    /// Many ranks would queue to update the same word of a bit set. A flag is only ever written.
    int* throughFlags(std::span<const int> ranks, int limit)
    {
        growTo(m_flags, limit + 1);
        for (const int rank : ranks)
            m_flags[rank] = 1;
        int* end = m_found.data();
        for (int rank = 0; rank <= limit; ++rank) {
            *end = rank;
            end += std::exchange(m_flags[rank], 0);
        }
        return end;
    }

    int* throughBitSet(std::span<const int> ranks, std::size_t words)
    {
        growTo(m_bits, words);
        growTo(m_usedWords, words);
        for (const int rank : ranks)
            m_bits[rank >> 6] |= std::uint64_t(1) << (rank & 63);
        int used = 0;
        for (std::size_t word = 0; word < words; ++word) {
            m_usedWords[used] = int(word);
            used += m_bits[word] != 0;
        }
        int* end = m_found.data();
        for (const int word : std::span(m_usedWords).first(used))
            end = append(std::exchange(m_bits[word], 0), word * 64, end);
        return end;
    }

    std::vector<std::uint16_t> m_flags;
    std::vector<std::uint64_t> m_bits;
    std::vector<int> m_usedWords;
    std::vector<int> m_found;
};

} // namespace cawpe
