#include "core/learners/series/ridge.h"
#include "core/learners/series/series_learner.h"
#include "core/learners/series/series_learners.h"
#include "core/support/text.h"

#include <map>

namespace cawpe {
namespace {

using kernels::RocketKernel;
using kernels::RocketTaps;

constexpr int KernelCount = 84;
constexpr int MostDilations = 32;

/// Every choice of three taps. Padding alternates, from a start that alternates with the dilation's `turn`.
std::vector<RocketKernel> kernelsOf(int turn, bool fitsUnpadded)
{
    std::vector<RocketKernel> all;
    for (int a = 0; a < RocketTaps; ++a) {
        for (int b = a + 1; b < RocketTaps; ++b) {
            for (int c = b + 1; c < RocketTaps; ++c)
                all.push_back({{a, b, c}, !fitsUnpadded || (turn + all.size()) % 2 == 0});
        }
    }
    return all;
}

/// Each dilation and its share of one kernel's biases. Exponential spacing gives the small dilations most.
std::map<int, int> biasesByDilation(int length, int biases)
{
    const int steps = std::min(biases, MostDilations);
    const double widest = std::max((length - 1.0) / (RocketTaps - 1), 1.0);
    std::map<int, int> counts;
    for (int step = 0; step < steps; ++step)
        ++counts[int(std::pow(widest, step / std::max(steps - 1.0, 1.0)) + 1e-9)];
    int spare = biases;
    for (auto& [dilation, count] : counts)
        spare -= count = count * biases / steps;
    for (auto entry = counts.begin(); spare > 0; --spare, ++entry)
        ++entry->second;
    return counts;
}

void convolve(std::span<const float> series, const RocketKernel& kernel, int dilation, std::span<float> outputs)
{
    const int length = int(series.size());
    for (int tap = 0; tap < RocketTaps; ++tap) {
        const float weight = std::ranges::count(kernel.taps, tap) > 0 ? 2.0F / 3 : -1.0F / 3;
        const int shift = (tap - RocketTaps / 2) * dilation;
        for (int t = std::max(-shift, 0); t < std::min(length, length - shift); ++t)
            outputs[t] += weight * series[t + shift];
    }
}

class RocketTransform {
public:
    RocketTransform(MatrixView train, int features, Seed seed, const std::stop_token& stop)
    {
        Rng rng(seed);
        for (const auto& [dilation, biases] : biasesByDilation(train.cols(), features / KernelCount)) {
            throwIfStopped(stop);
            addDilation(train, dilation, biases, rng);
        }
    }

    /// features x series.
    Matrix operator()(MatrixView series, const std::stop_token& stop) const
    {
        Matrix features(int(m_biases.size()), series.rows());
        for (const Dilation& dilation : m_dilations) {
            forEachSlice(series, 128, stop, [&](int first, MatrixView some) {
                kernels::sharesAbove(block(some), dilation.step, dilation.kernels.data(), KernelCount,
                                     &m_biases[dilation.firstFeature], dilation.biasCount,
                                     target(features).at(dilation.firstFeature, first));
            });
        }
        return features;
    }

private:
    struct Dilation {
        int step;
        int biasCount;
        int firstFeature;
        std::vector<RocketKernel> kernels;
    };

    void addDilation(MatrixView train, int step, int biasCount, Rng& rng)
    {
        const int length = train.cols();
        const std::vector<RocketKernel> all = kernelsOf(int(m_dilations.size()), length > (RocketTaps - 1) * step);
        m_dilations.push_back({step, biasCount, int(m_biases.size()), all});
        Matrix outputs(KernelCount, length);
        for (int k = 0; k < KernelCount; ++k)
            convolve(train.row(rng.below(train.rows())), all[k], step, outputs.row(k));
        Matrix sorted(length, KernelCount);
        kernels::sortedValues(block(outputs), target(sorted));
        for (int k = 0; k < KernelCount; ++k) {
            for (int bias = 0; bias < biasCount; ++bias) {
                const double golden = double(m_biases.size() + 1) * std::numbers::phi;
                const double place = (golden - std::floor(golden)) * (length - 1);
                const int below = int(place);
                m_biases.push_back(
                    std::lerp(sorted(below, k), sorted(std::min(below + 1, length - 1), k), float(place - below)));
            }
        }
    }

    std::vector<Dilation> m_dilations;
    std::vector<float> m_biases;
};

class RocketModel final : public SeriesModel {
public:
    RocketModel(RocketTransform transform, Ridge ridge, bool onDifferences)
        : m_transform(std::move(transform)), m_ridge(std::move(ridge)), m_onDifferences(onDifferences)
    {
    }

    Matrix votes(MatrixView series, const std::stop_token& stop) const override
    {
        const Matrix steps = m_onDifferences ? differences(series) : Matrix();
        const MatrixView input = m_onDifferences ? steps : series;
        Matrix votes(series.rows(), m_ridge.classCount());
        forEachSlice(input, 32, stop, [&](int first, MatrixView some) { // Few enough to stay in the cache.
            votes.setRows(first, m_ridge.probabilities(m_transform(some, stop)));
        });
        return votes;
    }

private:
    RocketTransform m_transform;
    Ridge m_ridge;
    bool m_onDifferences;
};

class MiniRocketLearner final : public SeriesLearner {
public:
    explicit MiniRocketLearner(const Params& params)
        : SeriesLearner(params), m_features(params.integer("features")), m_onDifferences(params.isOn("differences"))
    {
    }

    Cost cost(const Shape& shape) const override
    {
        const Cost ridge = Ridge::cost(shape.rows, m_features);
        return {ridge.seconds + 2 * shape.rows * m_features * (shape.features * 2e-11 + 1e-9), ridge.bytes};
    }

private:
    SeriesFit fitSeries(const SeriesSet& train, Seed seed, const std::stop_token& stop) const override
    {
        const Matrix input = m_onDifferences ? differences(train.series) : train.series;
        RocketTransform transform(input, m_features, seed.child(0), stop);
        const auto features = [&](std::span<const int> rows) { return transform(pickRows(input, rows), stop); };
        RidgeFit fit = fitRidge(features, train.labels, train.classes, seed.child(1), stop);
        return {std::make_shared<RocketModel>(std::move(transform), std::move(fit.ridge), m_onDifferences),
                std::move(fit.heldOut)};
    }

    int m_features;
    bool m_onDifferences;
};

} // namespace

LearnerSpec miniRocketSpec()
{
    return SeriesLearner::describe({
        .id = "minirocket",
        .name = tr("MiniRocket"),
        .help =
            tr("Counts how often thousands of small fixed patterns fire, and weighs the counts by ridge regression."),
        .params = {Param::integer("features", tr("Features"), 10000, KernelCount, 50000,
                                  tr("Rounded down to a multiple of 84.")),
                   Param::toggle("differences", tr("Use differences"), false,
                                 tr("Looks at the steps from point to point, in place of the points."))},
        .create = construct<MiniRocketLearner>,
    });
}

} // namespace cawpe
