#pragma once

#include "core/kernels/elastic.h"
#include "core/support/matrix.h"

#include <functional>
#include <limits>
#include <stop_token>

namespace cawpe {

/// An elastic distance with its settings, which kernels::Elastic explains. Weighted DTW's `value` is its steepness.
struct ElasticMeasure {
    using Kind = kernels::Elastic::Kind;

    Kind kind = Kind::Dtw;
    int band = 0;
    float value = 0;
    float stiffness = 0;
    int channels = 1;

    /// True if this never finds a pair farther apart than `other` does.
    bool isAtMost(const ElasticMeasure& other) const;
    bool operator==(const ElasticMeasure&) const = default;
};

/// The Elastic Ensemble's settings for one kind of measure, without repeats. Ties go to the earliest.
/// `deviation` is that of all the training values.
std::vector<ElasticMeasure> settingsOf(ElasticMeasure::Kind kind, int length, float deviation);

inline constexpr float NoCutoff = std::numeric_limits<float>::infinity();

/// Gathers pairs of series until they fill the vector lanes.
class PairQueue {
public:
    struct Pair {
        int first;
        int second;
        float cutoff = NoCutoff;
        /// For the receiver.
        int tag = -1;
    };
    /// A distance above the pair's cutoff is not exact.
    using Receiver = std::function<void(const Pair& pair, float distance)>;

    PairQueue(const ElasticMeasure& measure, MatrixView firsts, MatrixView seconds, Receiver receiver,
              std::stop_token stop);
    void add(const Pair& pair);
    /// Delivers the pairs that are still waiting.
    void flush();

private:
    ElasticMeasure m_measure;
    std::vector<float> m_weights;
    MatrixView m_firsts;
    MatrixView m_seconds;
    Receiver m_receiver;
    std::stop_token m_stop;
    std::vector<Pair> m_waiting;
};

/// The points that DTW matches, from (0, 0) to the last two. It stores a byte for each cell of the band.
std::vector<std::pair<int, int>> warpingPath(std::span<const float> first, std::span<const float> second, int band,
                                             int channels);

} // namespace cawpe
