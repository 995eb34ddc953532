#include "core/kernels/selection.h"

#include "core/kernels/simd.h"

#include <algorithm>
#include <array>
#include <bit>

namespace cawpe::kernels {
namespace {

constexpr int Groups = 2 * MostToBound;
constexpr int GroupVectors = Groups / Lanes;

#ifndef __AVX512F__
/// For each set of lanes, their numbers in order.
constexpr auto LanesOfSet = [] {
    std::array<std::array<int, Lanes>, 1 << Lanes> table{};
    for (unsigned set = 0; set < table.size(); ++set) {
        int found = 0;
        for (unsigned rest = set; rest != 0; rest &= rest - 1)
            table[set][found++] = std::countr_zero(rest);
    }
    return table;
}();
#endif

template <int VectorCount>
[[gnu::flatten]] void rankSome(const float* values, int count, int first, int* ranks)
{
    // Non-negative floats are ordered as their bits are, and integers compare faster.
    Ints own[VectorCount];
    Ints below[VectorCount] = {};
    unrolled<VectorCount>([&](int v) { own[v] = Ints(load(values + first + v * Lanes)); });
    for (int i = 0; i < count; ++i)
        unrolled<VectorCount>([&](int v) { below[v] -= Ints(splat(values[i])) < own[v]; });
    unrolled<VectorCount>([&](int v) { std::memcpy(ranks + first + v * Lanes, &below[v], sizeof(Ints)); });
}

} // namespace

[[gnu::flatten]] float boundOfSmallest(const float* values, int count, int wanted)
{
    // The values are dealt into groups. A limit that covers enough of the groups' minima covers enough values.
    Floats minima[GroupVectors];
    unrolled<GroupVectors>([&](int v) { minima[v] = splat(Infinity); });
    for (int i = 0; i < count; i += Groups) {
        unrolled<GroupVectors>([&](int v) {
            if (i + v * Lanes < count)
                minima[v] = smaller(minima[v], load(values + i + v * Lanes));
        });
    }
    Floats least = splat(Infinity);
    Floats most{};
    unrolled<GroupVectors>([&](int v) {
        least = smaller(least, minima[v]);
        most = minima[v] < Infinity ? larger(most, minima[v]) : most;
    });
    // Non-negative floats are ordered as their bits are, so this bisection ends within 31 steps.
    int tooLow = std::bit_cast<int>(smallest(least)) - 1;
    int enough = std::bit_cast<int>(largest(most));
    while (enough - tooLow > 1) {
        const int middle = tooLow + (enough - tooLow) / 2;
        const Floats limit = splat(std::bit_cast<float>(middle));
        int covered = 0;
        unrolled<GroupVectors>([&](int v) { covered += std::popcount(lanesAtMost(minima[v], limit)); });
        tooLow = covered < wanted ? middle : tooLow;
        enough = covered < wanted ? enough : middle;
        if (unsigned(covered - wanted) <= 4)
            break;
    }
    return std::bit_cast<float>(enough);
}

int positionsAtMost(const float* values, int count, float limit, int* positions)
{
    int found = 0;
    for (int i = 0; i < count; i += Lanes) {
        const unsigned lanes = lanesAtMost(load(values + i), splat(limit));
#ifdef __AVX512F__
        _mm512_storeu_si512(positions + found, _mm512_maskz_compress_epi32(lanes, __m512i(laneNumbers() + i)));
#else
        Ints chosen;
        std::memcpy(&chosen, LanesOfSet[lanes].data(), sizeof chosen);
        chosen += i;
        std::memcpy(positions + found, &chosen, sizeof chosen);
#endif
        found += std::popcount(lanes);
    }
    return found;
}

[[gnu::flatten]] void distancesToListed(const float* query, const float* points, int width, const int* listed,
                                        int count, float* distances)
{
    [[maybe_unused]] const FlushDenormals flush;
    // As many points as there are lanes, so that one transposition does all of their sums.
    for (int first = 0; first < count; first += Lanes) {
        Floats sums[Lanes] = {};
        const float* rows[Lanes];
        unrolled<Lanes>(
            [&](int i) { rows[i] = points + std::ptrdiff_t(listed[std::min(first + i, count - 1)]) * width; });
        for (int k = 0; k < width; k += Lanes) {
            const int left = Lanes <= Padding / 2 ? Lanes : width - k;
            const Floats own = loadUpTo(query + k, left);
            unrolled<Lanes>([&](int i) {
                const Floats gap = loadUpTo(rows[i] + k, left) - own;
                sums[i] += gap * gap;
            });
        }
        transposeSquare(sums);
        Floats totals{};
        unrolled<Lanes>([&](int i) { totals += sums[i]; });
        storeUpTo(distances + first, count - first, totals);
    }
}

void countSmaller(const float* values, int count, int* ranks)
{
    int first = 0;
    for (; first + 3 * Lanes < count; first += 4 * Lanes)
        rankSome<4>(values, count, first, ranks);
    for (; first < count; first += Lanes)
        rankSome<1>(values, count, first, ranks);
}

} // namespace cawpe::kernels
