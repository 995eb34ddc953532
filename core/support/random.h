#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string_view>
#include <utility>
#include <vector>

namespace cawpe {

/// The SplitMix64 finaliser (Steele, Lea and Flood 2014).
constexpr std::uint64_t scramble(std::uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Names a random stream. Streams derive from what the work is, never from when it runs.
struct Seed {
    std::uint64_t value = 0;

    Seed child(std::uint64_t index) const { return {scramble(scramble(value + 0x9e3779b97f4a7c15) ^ index)}; }
    Seed named(std::string_view name) const
    {
        Seed seed = *this;
        for (const char letter : name)
            seed = seed.child(std::uint8_t(letter));
        return seed;
    }
};

/// Gives the same draws with every standard library, which <random>'s distributions do not.
class Rng {
public:
    explicit Rng(Seed seed) : m_state(scramble(seed.value)) {}

    std::uint64_t next() { return scramble(m_state += 0x9e3779b97f4a7c15); }
    /// In [0, count).
    int below(int count) { return int(((next() >> 32) * std::uint64_t(count)) >> 32); }
    /// In [0, 1).
    double uniform() { return double(next() >> 11) * 0x1p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    double normal()
    {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <typename T>
    void shuffle(std::vector<T>& items)
    {
        for (int i = int(items.size()) - 1; i > 0; --i)
            std::swap(items[i], items[below(i + 1)]);
    }

private:
    std::uint64_t m_state;
};

} // namespace cawpe
