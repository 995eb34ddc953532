#include "core/learners/numeric/net_trainer.h"

#include "core/kernels/adam.h"
#include "core/kernels/exponentials.h"
#include "core/learners/numeric/algebra.h"

namespace cawpe {
namespace {

/// A batch has this share of the rows, within the bounds below. Its size is a multiple of the products' tiles.
constexpr double BatchShare = 1.0 / 24;
constexpr int SmallestBatch = 48;
constexpr int LargestBatch = 240;
constexpr int WarmUpSteps = 30;
/// The inputs' multipliers move this many times as fast as the weights.
constexpr double RateOfScales = 6;
/// The running mean is updated after so many steps, and looks back over about this share of them all.
constexpr int StepsBetweenMeans = 4;
constexpr double MeanShare = 0.2;

} // namespace

Matrix netProbabilities(const NetLayers& layers, MatrixView inputs, const std::stop_token& stop)
{
    Matrix values = transposed(inputs, stop);
    for (const Matrix& layer : layers) {
        Matrix outputs(layer.rows() + 1, inputs.rows(), 1);
        multiply(block(layer), block(values), target(outputs), Store::Replace, stop);
        if (&layer != &layers.back())
            kernels::activate(outputs.data(), layer.rows() * inputs.rows(), nullptr, nullptr);
        values = std::move(outputs);
    }
    Matrix scores = transposed(values.view().slice(0, layers.back().rows()), stop);
    softmaxRows(scores);
    return scores;
}

NetTrainer::Trained::Trained(int rows, int cols, float value)
    : weights(rows, cols, value), gradient(rows, cols), means(rows, cols), squares(rows, cols)
{
}

void NetTrainer::Trained::move(int step, double rate, double decay)
{
    kernels::takeAdamStep({.count = int(weights.values().size()),
                           .weights = weights.data(),
                           .means = means.data(),
                           .squares = squares.data()},
                          gradient.data(), {.number = step, .rate = float(rate), .decay = float(rate * decay)});
}

NetTrainer::NetTrainer(MatrixView inputs, const BagRows& labelled, Partition rows, NetSettings settings, Seed seed)
    : m_inputs(inputs), m_labels(labelled.labels), m_rows(std::move(rows)), m_settings(settings),
      m_batchSize(std::clamp(int(BatchShare * double(m_rows.train.size())) / SmallestBatch * SmallestBatch,
                             SmallestBatch, LargestBatch)),
      m_scales(1, inputs.cols(), 1)
{
    Rng rng(seed);
    for (int layer = 0, width = inputs.cols(); layer <= settings.layers; ++layer, width = settings.units + 1) {
        const bool isLast = layer == settings.layers;
        const int units = isLast ? labelled.classes : settings.units;
        const double bound = isLast ? 0 : std::sqrt(6.0 / width);
        for (float& weight : m_layers.emplace_back(units, width).weights.values())
            weight = float(rng.uniform(-bound, bound));
        m_mean.push_back(m_layers.back().weights);
        const Matrix room(units + 1, m_batchSize, 1);
        m_signals.push_back({.outputs = room, .slopes = room, .errors = room});
    }
    m_first = m_layers.front().weights;
    m_keeps.resize(std::size_t(2) * settings.units * m_batchSize);
    for (float& keep : m_keeps)
        keep = rng.uniform() < settings.dropout ? 0 : float(1 / (1 - settings.dropout));
}

Matrix NetTrainer::advance(Seed seed, const std::stop_token& stop)
{
    constexpr int FewestBatches = 8;
    Rng rng(seed);
    std::vector<int> order;
    // Every batch is full, and a small table is passed over several times.
    const int batches = std::max(FewestBatches, int(m_rows.train.size()) / m_batchSize);
    while (int(order.size()) < batches * m_batchSize) {
        rng.shuffle(m_rows.train);
        order.insert(order.end(), m_rows.train.begin(), m_rows.train.end());
    }
    for (int batch = 0; batch < batches; ++batch) {
        findGradients(std::span(order).subspan(std::size_t(batch) * m_batchSize, m_batchSize), rng, stop);
        moveWeights();
        if (m_steps % StepsBetweenMeans == 0)
            updateMean(float(std::min(1.0, StepsBetweenMeans / (MeanShare * m_steps))));
    }
    return netProbabilities(m_mean, pickRows(m_inputs, m_rows.test), stop);
}

void NetTrainer::findGradients(std::span<const int> batch, Rng& rng, const std::stop_token& stop)
{
    const Matrix cases = pickRows(m_inputs, batch);
    const auto inputsOf = [&](int layer) {
        return layer == 0 ? block(cases).transposed() : block(m_signals[layer - 1].outputs);
    };
    const int last = m_settings.layers;
    const int hidden = m_settings.units * m_batchSize;
    for (int layer = 0; layer <= last; ++layer) {
        Signals& own = m_signals[layer];
        multiply(block(layer == 0 ? m_first : m_layers[layer].weights), inputsOf(layer),
                 target(layer == last ? own.errors : own.outputs), Store::Replace, stop);
        if (layer < last)
            kernels::activate(own.outputs.data(), hidden, &m_keeps[rng.below(hidden)], own.slopes.data());
    }
    std::vector<int> labels(batch.size());
    std::ranges::transform(batch, labels.begin(), [&](int row) { return m_labels[row]; });
    kernels::softmaxResiduals(target(m_signals.back().errors), m_layers.back().weights.rows(), m_batchSize,
                              labels.data());
    for (int layer = last; layer >= 0; --layer) {
        Trained& own = m_layers[layer];
        const Block errors = block(m_signals[layer].errors).someRows(0, own.weights.rows());
        multiply(errors, inputsOf(layer).transposed(), target(own.gradient), Store::Replace, stop);
        if (layer == 0)
            break;
        Signals& before = m_signals[layer - 1];
        multiply(block(own.weights).someCols(0, m_settings.units).transposed(), errors, target(before.errors),
                 Store::Replace, stop);
        std::ranges::transform(before.errors.values(), before.slopes.values(), before.errors.data(), std::multiplies());
    }
}

void NetTrainer::moveWeights()
{
    Trained& first = m_layers.front();
    const std::span<const float> scales = m_scales.weights.values();
    const std::span<float> byScale = m_scales.gradient.values();
    std::ranges::fill(byScale, 0.0F);
    for (int unit = 0; unit < m_first.rows(); ++unit) {
        const std::span<float> gradient = first.gradient.row(unit);
        const std::span<const float> weights = first.weights.row(unit);
        for (std::size_t input = 0; input < scales.size(); ++input) {
            byScale[input] += gradient[input] * weights[input];
            gradient[input] *= scales[input];
        }
    }
    const double rate = m_settings.rate * std::min(1.0, double(++m_steps) / WarmUpSteps);
    for (Trained& layer : m_layers)
        layer.move(m_steps, rate, m_settings.decay);
    m_scales.move(m_steps, RateOfScales * rate, m_settings.decay);
    for (int unit = 0; unit < m_first.rows(); ++unit)
        std::ranges::transform(first.weights.row(unit), scales, m_first.row(unit).begin(), std::multiplies());
}

void NetTrainer::updateMean(float share)
{
    for (std::size_t layer = 0; layer < m_mean.size(); ++layer) {
        std::ranges::transform(m_mean[layer].values(), (layer == 0 ? m_first : m_layers[layer].weights).values(),
                               m_mean[layer].data(),
                               [share](float mean, float weight) { return mean + share * (weight - mean); });
    }
}

} // namespace cawpe
