#include "core/learners/series/measure.h"

#include "core/support/error.h"

#include <array>
#include <cmath>

namespace cawpe {
namespace {

using Kind = ElasticMeasure::Kind;

/// The logistic weights over the diagonal's. The common factor changes no neighbour. Without it the weights of a long
/// series would underflow, and with it every weight grows with the steepness.
std::vector<float> warpingWeights(double steepness, int length)
{
    const auto softplus = [](double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); };
    const double diagonal = softplus(steepness * length / 2);
    std::vector<float> weights(length);
    for (int apart = 0; apart < length; ++apart)
        weights[apart] = float(std::exp(std::min(diagonal - softplus(steepness * (length / 2.0 - apart)), 40.0)));
    return weights;
}

/// Setting 0 to 99.
ElasticMeasure setting(Kind kind, int index, int length, float deviation)
{
    const int tens = index / 10;
    const int units = index % 10;
    switch (kind) {
    case Kind::Dtw:
        return {kind, index * length / 100};
    case Kind::WeightedDtw:
        return {kind, length, float(index) / 100};
    case Kind::Lcss:
    case Kind::Erp:
        return {kind, units * length / 36, std::lerp(deviation / 5, deviation, float(tens) / 9)};
    case Kind::Msm: {
        // Even steps within each decade from 0.01 to 100: 24 in the first and 25 in the others.
        const int decade = index / 25;
        const float share = decade == 0 ? float(index) / 24 : float(index % 25 + 1) / 25;
        return {kind, length, std::pow(10.0F, float(decade - 2)) * std::lerp(1.0F, 10.0F, share)};
    }
    case Kind::Twe:
        break;
    }
    constexpr std::array Stiffnesses{1e-5F, 1e-4F, 5e-4F, 0.001F, 0.005F, 0.01F, 0.05F, 0.1F, 0.5F, 1.0F};
    return {kind, length, float(units) / 90, Stiffnesses[tens]};
}

} // namespace

bool ElasticMeasure::isAtMost(const ElasticMeasure& other) const
{
    if (kind != other.kind || band < other.band || stiffness > other.stiffness)
        return false;
    if (kind == Kind::Erp)
        return value == other.value;
    return kind == Kind::Lcss ? value >= other.value : value <= other.value;
}

std::vector<ElasticMeasure> settingsOf(Kind kind, int length, float deviation)
{
    std::vector<ElasticMeasure> settings;
    for (int index = 0; index < 100; ++index)
        settings.push_back(setting(kind, index, length, deviation));
    settings.erase(std::unique(settings.begin(), settings.end()), settings.end());
    return settings;
}

PairQueue::PairQueue(const ElasticMeasure& measure, MatrixView firsts, MatrixView seconds, Receiver receiver,
                     std::stop_token stop)
    : m_measure(measure), m_firsts(firsts), m_seconds(seconds), m_receiver(std::move(receiver)), m_stop(std::move(stop))
{
    if (measure.kind == Kind::WeightedDtw)
        m_weights = warpingWeights(measure.value, firsts.cols() / measure.channels);
}

void PairQueue::add(const Pair& pair)
{
    m_waiting.push_back(pair);
    if (m_waiting.size() == kernels::PairsAtOnce)
        flush();
}

void PairQueue::flush()
{
    throwIfStopped(m_stop);
    std::array<kernels::SeriesPair, kernels::PairsAtOnce> pairs;
    std::ranges::transform(m_waiting, pairs.begin(), [this](const Pair& pair) {
        return kernels::SeriesPair{m_firsts.row(pair.first).data(), m_seconds.row(pair.second).data(), pair.cutoff};
    });
    std::array<float, kernels::PairsAtOnce> distances;
    kernels::elasticDistances(
        {m_measure.kind, m_measure.band, m_measure.value, m_measure.stiffness, m_weights.data(), m_measure.channels},
        pairs.data(), int(m_waiting.size()), m_firsts.cols() / m_measure.channels, distances.data());
    for (std::size_t i = 0; i < m_waiting.size(); ++i)
        m_receiver(m_waiting[i], distances[i]);
    m_waiting.clear();
}

std::vector<std::pair<int, int>> warpingPath(std::span<const float> first, std::span<const float> second, int band,
                                             int channels)
{
    enum Move : char { Diagonal, Up, Left };
    const int length = int(first.size()) / channels;
    std::vector<std::vector<Move>> moves(length);
    std::vector<float> above(length + 1, NoCutoff);
    above[0] = 0;
    for (int i = 0; i < length; ++i) {
        std::vector<float> costs(length + 1, NoCutoff);
        for (int j = std::max(i - band, 0); j < std::min(i + band + 1, length); ++j) {
            const std::array before{above[j], above[j + 1], costs[j]};
            const auto cheapest = std::ranges::min_element(before);
            moves[i].push_back(Move(cheapest - before.begin()));
            costs[j + 1] = *cheapest;
            for (std::size_t start = 0; start < first.size(); start += length)
                costs[j + 1] += (first[start + i] - second[start + j]) * (first[start + i] - second[start + j]);
        }
        above = std::move(costs);
    }
    std::vector<std::pair<int, int>> path;
    for (int i = length - 1, j = length - 1; i >= 0;) {
        path.emplace_back(i, j);
        const Move move = moves[i][j - std::max(i - band, 0)];
        i -= move != Left;
        j -= move != Up;
    }
    std::ranges::reverse(path);
    return path;
}

} // namespace cawpe
