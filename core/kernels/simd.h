#pragma once

// The compiler's portable vectors, at the width of this build. Only the library's own sources include this.

#include <cstddef>
#include <cstring>
#include <limits>
#include <utility>

#ifdef __SSE2__
#include <immintrin.h>
#endif

namespace cawpe::kernels {

#if defined(__AVX512F__)
inline constexpr int Lanes = 16;
#elif defined(__AVX2__)
inline constexpr int Lanes = 8;
#else
inline constexpr int Lanes = 4;
#endif

using Floats = float __attribute__((vector_size(Lanes * sizeof(float))));
using Ints = int __attribute__((vector_size(Lanes * sizeof(int))));

inline constexpr float Infinity = std::numeric_limits<float>::infinity();

/// While it lives, this thread treats denormal numbers as 0. Many processors are a hundred times slower on them.
class FlushDenormals {
#ifdef __SSE2__
public:
    FlushDenormals()
    {
        _mm_setcsr(m_saved | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    }
    ~FlushDenormals()
    {
        _mm_setcsr(m_saved);
    }

private:
    unsigned m_saved = _mm_getcsr();
#endif
};

/// Calls body(0) to body(Count - 1) with constant arguments, which keeps arrays of vectors in registers.
template <int Count, typename Body>
[[gnu::always_inline]] inline void unrolled(const Body& body)
{
#pragma GCC unroll 16
    for (int i = 0; i < Count; ++i)
        body(i);
}

inline Floats splat(float value)
{
    return value - Floats{};
}

inline Ints laneNumbers()
{
    Ints numbers{};
    unrolled<Lanes>([&](int lane) { numbers[lane] = lane; });
    return numbers;
}

inline Floats load(const float* source)
{
    Floats values;
    std::memcpy(&values, source, sizeof values);
    return values;
}

inline void store(float* target, Floats values)
{
    std::memcpy(target, &values, sizeof values);
}

/// Reads min(count, Lanes) floats. The other lanes are 0.
inline Floats loadUpTo(const float* source, int count)
{
    if (count >= Lanes)
        return load(source);
#if defined(__AVX512F__)
    return _mm512_maskz_loadu_ps(_mm512_cmpgt_epi32_mask(_mm512_set1_epi32(count), __m512i(laneNumbers())), source);
#elif defined(__AVX2__)
    return _mm256_maskload_ps(source, __m256i(laneNumbers() < count));
#else
    return Floats{count > 0 ? source[0] : 0, count > 1 ? source[1] : 0, count > 2 ? source[2] : 0, 0};
#endif
}

inline void storeUpTo(float* target, int count, Floats values)
{
    if (count >= Lanes)
        return store(target, values);
#if defined(__AVX512F__)
    _mm512_mask_storeu_ps(target, _mm512_cmpgt_epi32_mask(_mm512_set1_epi32(count), __m512i(laneNumbers())), values);
#elif defined(__AVX2__)
    _mm256_maskstore_ps(target, __m256i(laneNumbers() < count), values);
#else
    for (int lane = 0; lane < count; ++lane)
        target[lane] = values[lane];
#endif
}

template <typename Vector>
inline Vector larger(Vector a, Vector b)
{
    return a > b ? a : b;
}

template <typename Vector>
inline Vector smaller(Vector a, Vector b)
{
    return a < b ? a : b;
}

inline Floats magnitude(Floats values)
{
    return Floats(Ints(values) & std::numeric_limits<int>::max());
}

template <int Distance, typename Vector, int... Lane>
inline Vector swapLanes(Vector values, std::integer_sequence<int, Lane...>)
{
    return __builtin_shufflevector(values, values, (Lane ^ Distance)...);
}

/// Combines all the lanes into one value.
template <int Distance = Lanes / 2, typename Vector, typename Combine>
inline auto reduce(Vector values, Combine combine)
{
    if constexpr (Distance == 0)
        return values[0];
    else
        return reduce<Distance / 2>(
            combine(values, swapLanes<Distance>(values, std::make_integer_sequence<int, Lanes>())), combine);
}

template <typename Vector>
inline auto sum(Vector values)
{
    return reduce(values, [](Vector a, Vector b) { return a + b; });
}

template <typename Vector>
inline auto largest(Vector values)
{
    return reduce(values, [](Vector a, Vector b) { return larger(a, b); });
}

template <typename Vector>
inline auto smallest(Vector values)
{
    return reduce(values, [](Vector a, Vector b) { return smaller(a, b); });
}

/// Bit i is set if a[i] <= b[i].
inline unsigned lanesAtMost(Floats a, Floats b)
{
#if defined(__AVX512F__)
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
#elif defined(__AVX2__)
    return _mm256_movemask_ps(Floats(a <= b));
#elif defined(__SSE2__)
    return _mm_movemask_ps(Floats(a <= b));
#else
    return sum((a <= b) & (1 << laneNumbers()));
#endif
}

/// Good to about 2e-7 of the result. Arguments are clamped to +-80, so that results stay finite and normal.
inline Floats exponential(Floats x)
{
    constexpr float Rounder = 0x1.8p23F; // Adding it leaves the nearest integer in the low bits.
    x = smaller(larger(x, splat(-80)), splat(80));
    const Floats shifted = x * 1.44269504F + Rounder;
    const Floats power = shifted - Rounder;
    const Floats r = x - power * 0.693359375F + power * 2.12194440e-4F;
    // In pairs of terms, as one long chain would wait on its own latency.
    const Floats q = r * r;
    const Floats series =
        (1 + r) + q * (0.5F + r * (1.F / 6)) + q * q * ((1.F / 24 + r * (1.F / 120)) + q * (1.F / 720));
    return Floats(Ints(series) + (Ints(shifted) << 23));
}

/// The natural logarithm of positive, normal numbers.
inline Floats logarithm(Floats x)
{
    constexpr int RootHalf = 0x3f3504f3;
    const Ints power = (Ints(x) - RootHalf) >> 23;
    const Floats mantissa = Floats(Ints(x) - (power << 23));
    const Floats s = (mantissa - 1) / (mantissa + 1);
    const Floats q = s * s;
    return __builtin_convertvector(power, Floats) * 0.693147181F +
           s * (2 + q * (2.F / 3 + q * (2.F / 5 + q * (2.F / 7 + q * (2.F / 9)))));
}

inline Floats sigmoid(Floats x)
{
    return 1 / (1 + exponential(-x));
}

template <int From, int... Lane>
inline Floats interleave(Floats a, Floats b, std::integer_sequence<int, Lane...>)
{
    return __builtin_shufflevector(a, b, (From + Lane / 2 + Lane % 2 * Lanes)...);
}

/// Turns a square of Lanes x Lanes floats about its diagonal.
[[gnu::always_inline]] inline void transposeSquare(Floats (&square)[Lanes])
{
    constexpr std::make_integer_sequence<int, Lanes> All;
#pragma GCC unroll 4
    for (int round = 1; round < Lanes; round *= 2) {
        Floats mixed[Lanes];
        unrolled<Lanes / 2>([&](int i) {
            mixed[2 * i] = interleave<0>(square[i], square[i + Lanes / 2], All);
            mixed[2 * i + 1] = interleave<Lanes / 2>(square[i], square[i + Lanes / 2], All);
        });
        unrolled<Lanes>([&](int i) { square[i] = mixed[i]; });
    }
}

} // namespace cawpe::kernels
