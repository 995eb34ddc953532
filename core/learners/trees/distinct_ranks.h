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
        } else {
            end = throughBitSet(ranks, words);
        }
        return {m_found.data(), end};
    }

private:
    static void mark(std::vector<std::uint64_t>& bits, int index)
    {
        bits[index >> 6] |= std::uint64_t(1) << (index & 63);
    }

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
        for (const int rank : ranks)
            mark(m_bits, rank);
        int* end = m_found.data();
        for (const int word : usedWords(ranks, words))
            end = append(std::exchange(m_bits[word], 0), word * 64, end);
        return end;
    }

    std::span<const int> usedWords(std::span<const int> ranks, std::size_t words)
    {
        growTo(m_usedWords, words);
        int* end = m_usedWords.data();
        if (words < 4 * ranks.size() + 32) {
            for (std::size_t word = 0; word < words; ++word) {
                *end = int(word);
                end += m_bits[word] != 0;
            }
            return {m_usedWords.data(), end};
        }
        // A small node of a large tree leaves most words empty, so the words get a bit set of their own.
        const int groups = int(words / 64 + 1);
        growTo(m_wordBits, groups);
        for (const int rank : ranks)
            mark(m_wordBits, rank >> 6);
        for (int group = 0; group < groups; ++group)
            end = append(std::exchange(m_wordBits[group], 0), group * 64, end);
        return {m_usedWords.data(), end};
    }

    std::vector<std::uint16_t> m_flags;
    std::vector<std::uint64_t> m_bits;
    std::vector<std::uint64_t> m_wordBits;
    std::vector<int> m_usedWords;
    std::vector<int> m_found;
};

} // namespace cawpe
