#include "core/learners/series/ridge.h"
#include "core/learners/series/series_learner.h"
#include "core/learners/series/series_learners.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

#include <map>

namespace cawpe {
namespace {

using kernels::RocketKernel;
using kernels::RocketTaps;

constexpr int KernelCount = 84;
constexpr int MostDilations = 32;
/// So many kernels read one mixture of channels, which they then need only once.
constexpr int KernelsOfAMixture = 4;
constexpr int MostChannelsMixed = 9;
/// With several channels, a kernel has few biases and gives its least and greatest output too, as ROCKET's does.
constexpr int BiasesOfAMixture = 2;
constexpr int Extremes = 2;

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

int dilationAt(int step, int steps, int length)
{
    const double widest = std::max((length - 1.0) / (RocketTaps - 1), 1.0);
    return int(std::pow(widest, step / std::max(steps - 1.0, 1.0)) + 1e-9);
}

/// Each dilation and its share of one kernel's biases. Exponential spacing gives the small dilations most.
std::map<int, int> biasesByDilation(int length, int biases)
{
    const int steps = std::min(biases, MostDilations);
    std::map<int, int> counts;
    for (int step = 0; step < steps; ++step)
        ++counts[dilationAt(step, steps, length)];
    int spare = biases;
    for (auto& [dilation, count] : counts)
        spare -= count = count * biases / steps;
    for (auto entry = counts.begin(); spare > 0; --spare, ++entry)
        ++entry->second;
    return counts;
}

/// Each dilation and a kernel's biases at it. With several channels a dilation may come again, with other mixtures.
std::vector<std::pair<int, int>> dilationsFor(int length, int channels, int featuresOfAKernel)
{
    if (channels == 1) {
        const std::map<int, int> counts = biasesByDilation(length, featuresOfAKernel);
        return {counts.begin(), counts.end()};
    }
    std::vector<std::pair<int, int>> all(std::max(featuresOfAKernel / (BiasesOfAMixture + Extremes), 1));
    for (int step = 0; step < std::ssize(all); ++step)
        all[step] = {dilationAt(step, int(all.size()), length), BiasesOfAMixture};
    return all;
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

/// A weighted sum of some channels.
struct Mixture {
    std::vector<int> channels;
    std::vector<float> weights;

    /// Few channels are likelier than many. Weights of either sign let a kernel see how channels differ.
    static Mixture draw(int channelCount, Rng& rng)
    {
        if (channelCount == 1)
            return {.channels = {0}, .weights = {1}};
        Mixture mixture{.channels = indices(channelCount)};
        rng.shuffle(mixture.channels);
        mixture.channels.resize(int(std::pow(std::min(channelCount, MostChannelsMixed) + 1, rng.uniform())));
        mixture.weights.resize(mixture.channels.size());
        std::ranges::generate(mixture.weights, [&] { return float(rng.normal()); });
        return mixture;
    }

    Matrix of(MatrixView series, int length) const
    {
        Matrix mixed(series.rows(), length);
        for (int row = 0; row < series.rows(); ++row) {
            for (std::size_t i = 0; i < channels.size(); ++i) {
                const auto add = [weight = weights[i]](float sum, float point) { return sum + weight * point; };
                std::ranges::transform(mixed.row(row),
                                       series.row(row).subspan(std::size_t(channels[i]) * length, length),
                                       mixed.row(row).begin(), add);
            }
        }
        return mixed;
    }
};

/// The kernels at one dilation, each with its biases.
struct Dilation {
    int step;
    std::vector<RocketKernel> kernels;
    /// The kernels take them in equal runs.
    std::vector<Mixture> mixtures;
    /// Kernels x biases.
    Matrix biases;

    Dilation(int dilation, int turn, int length)
        : step(dilation), kernels(kernelsOf(turn, length > (RocketTaps - 1) * dilation))
    {
    }
    bool addsExtremes() const { return mixtures.size() > 1; }
    int featuresOfAKernel() const { return biases.cols() + (addsExtremes() ? Extremes : 0); }
    int kernelsOfEach() const { return KernelCount / int(mixtures.size()); }
};

int mixtureCount(int channels)
{
    return channels == 1 ? 1 : KernelCount / KernelsOfAMixture;
}

/// MiniRocket's features (Dempster, Schmidt and Webb 2021).
class RocketTransform {
public:
    RocketTransform(MatrixView train, int channels, int features, Seed seed, const std::stop_token& stop)
        : m_length(train.cols() / channels)
    {
        Rng rng(seed);
        for (const auto& [step, biases] : dilationsFor(m_length, channels, features / KernelCount)) {
            throwIfStopped(stop);
            Dilation dilation(step, int(m_dilations.size()), m_length);
            std::generate_n(std::back_inserter(dilation.mixtures), mixtureCount(channels),
                            [&] { return Mixture::draw(channels, rng); });
            dilation.biases = drawBiases(train, dilation, biases, rng);
            m_dilations.push_back(std::move(dilation));
        }
    }

    RocketTransform(ModelReader& in, int length, int channels) : m_length(length)
    {
        const int count = in.count();
        ModelReader::require(count > 0);
        for (int turn = 0; turn < count; ++turn) {
            Dilation& dilation = m_dilations.emplace_back(in.integer(1, length), turn, length);
            dilation.mixtures.resize(mixtureCount(channels));
            for (Mixture& mixture : dilation.mixtures) {
                mixture.channels = in.integers(0, channels - 1);
                mixture.weights = in.floats(int(mixture.channels.size()));
            }
            dilation.biases = in.matrix(KernelCount, ModelReader::AnySize);
            ModelReader::require(dilation.biases.cols() > 0);
        }
    }

    void write(ModelWriter& out) const
    {
        out.count(m_dilations.size());
        for (const Dilation& dilation : m_dilations) {
            out.integer(dilation.step);
            for (const Mixture& mixture : dilation.mixtures) {
                out.integers(mixture.channels);
                out.floats(mixture.weights);
            }
            out.matrix(dilation.biases);
        }
    }

    int featureCount() const
    {
        int count = 0;
        for (const Dilation& dilation : m_dilations)
            count += KernelCount * dilation.featuresOfAKernel();
        return count;
    }

    /// features x series.
    Matrix operator()(MatrixView series, const std::stop_token& stop) const
    {
        Matrix features(featureCount(), series.rows());
        int feature = 0;
        for (const Dilation& dilation : m_dilations) {
            const int count = dilation.kernelsOfEach();
            for (int k = 0; k < KernelCount; k += count, feature += count * dilation.featuresOfAKernel()) {
                forEachSlice(series, 128, stop, [&](int first, MatrixView some) {
                    const Matrix mixed = dilation.mixtures[k / count].of(some, m_length);
                    kernels::sharesAbove(block(mixed), dilation.step, &dilation.kernels[k], count,
                                         dilation.biases.row(k).data(), dilation.biases.cols(), dilation.addsExtremes(),
                                         target(features).at(feature, first));
                });
            }
        }
        return features;
    }

private:
    /// Each kernel's are quantiles of its outputs on one random series.
    Matrix drawBiases(MatrixView train, const Dilation& dilation, int count, Rng& rng) const
    {
        Matrix outputs(KernelCount, m_length);
        for (int k = 0; k < KernelCount; ++k) {
            const Matrix mixed =
                dilation.mixtures[k / dilation.kernelsOfEach()].of(train.slice(rng.below(train.rows()), 1), m_length);
            convolve(mixed.row(0), dilation.kernels[k], dilation.step, outputs.row(k));
        }
        Matrix sorted(m_length, KernelCount);
        kernels::sortedValues(block(outputs), target(sorted));
        Matrix biases(KernelCount, count);
        int feature = featureCount();
        for (int k = 0; k < KernelCount; ++k) {
            for (float& bias : biases.row(k)) {
                const double golden = ++feature * std::numbers::phi;
                const double place = (golden - std::floor(golden)) * (m_length - 1);
                const int below = int(place);
                bias = std::lerp(sorted(below, k), sorted(std::min(below + 1, m_length - 1), k), float(place - below));
            }
        }
        return biases;
    }

    int m_length;
    std::vector<Dilation> m_dilations;
};

class RocketModel final : public SeriesModel {
public:
    RocketModel(RocketTransform transform, Ridge ridge, int channels, bool onDifferences)
        : m_transform(std::move(transform)), m_ridge(std::move(ridge)), m_channels(channels),
          m_onDifferences(onDifferences)
    {
    }

    Matrix votes(MatrixView series, const std::stop_token& stop) const override
    {
        const Matrix steps = m_onDifferences ? eachChannel(series, m_channels, differences) : Matrix();
        const MatrixView input = m_onDifferences ? steps : series;
        Matrix votes(series.rows(), m_ridge.classCount());
        forEachSlice(input, 32, stop, [&](int first, MatrixView some) { // Few enough to stay in the cache.
            votes.setRows(first, m_ridge.probabilities(m_transform(some, stop)));
        });
        return votes;
    }

    void write(ModelWriter& out) const override
    {
        out.kind("minirocket");
        out.flag(m_onDifferences);
        m_transform.write(out);
        m_ridge.write(out);
    }

private:
    RocketTransform m_transform;
    Ridge m_ridge;
    int m_channels;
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
        const Matrix input = m_onDifferences ? eachChannel(train.series, train.channels, differences) : train.series;
        RocketTransform transform(input, train.channels, m_features, seed.child(0), stop);
        const auto features = [&](std::span<const int> rows) { return transform(pickRows(input, rows), stop); };
        RidgeFit fit = fitRidge(features, train.labels, train.facts, train.classes, seed.child(1), stop);
        return {
            std::make_shared<RocketModel>(std::move(transform), std::move(fit.ridge), train.channels, m_onDifferences),
            std::move(fit.heldOut)};
    }

    int m_features;
    bool m_onDifferences;
};

} // namespace

SeriesModelPtr readMiniRocket(ModelReader& in, SeriesShape shape)
{
    const bool onDifferences = in.flag();
    RocketTransform transform(in, onDifferences ? std::max(shape.length - 1, 1) : shape.length, shape.channels);
    Ridge ridge = Ridge::read(in, transform.featureCount(), shape.classes);
    return std::make_shared<RocketModel>(std::move(transform), std::move(ridge), shape.channels, onDifferences);
}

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
