#include "core/learners/numeric/softmax_network.h"

#include "core/kernels/exponentials.h"
#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/minimise.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {
namespace {

/// Its weights are units x (inputs + 1), intercepts last, and start at `offset` in the network's one array.
struct Layer {
    int inputs;
    int units;
    std::size_t offset;

    Block weights(const float* all) const { return {all + offset, units, inputs + 1, inputs + 1}; }
    std::size_t end() const { return offset + std::size_t(units) * (inputs + 1); }
};

/// inputs x cases, over a row of ones for the intercepts. Rows that are padded are multiplied without a copy.
Matrix byInput(MatrixView cases)
{
    Matrix result(cases.cols() + 1, kernels::padded(cases.rows()), 1);
    kernels::copy(block(cases).transposed(), target(result));
    return result;
}

class Network {
public:
    Network(int inputs, std::vector<int> sizes, int classes) : m_classes(classes)
    {
        sizes.push_back(classes == 2 ? 1 : classes);
        for (const int units : sizes) {
            m_layers.push_back({inputs, units, m_layers.empty() ? 0 : m_layers.back().end()});
            inputs = units;
        }
    }

    const std::vector<Layer>& layers() const { return m_layers; }
    int classes() const { return m_classes; }

    /// Room for each layer's outputs, over one spare row.
    std::vector<Matrix> makeOutputs(int cases) const
    {
        std::vector<Matrix> outputs;
        for (const Layer& layer : m_layers)
            outputs.emplace_back(layer.units + 1, kernels::padded(cases), 1);
        return outputs;
    }

    /// Leaves the classes' scores in the last of `outputs`.
    void forward(const float* weights, Block inputs, std::vector<Matrix>& outputs, const std::stop_token& stop) const
    {
        for (std::size_t l = 0; l < m_layers.size(); ++l) {
            multiply(m_layers[l].weights(weights), inputs, target(outputs[l]), Store::Replace, stop);
            if (l + 1 < m_layers.size()) {
                for (float& output : outputs[l].values())
                    output = std::max(output, 0.0F);
            }
            inputs = block(outputs[l]).someCols(0, inputs.cols);
        }
        if (m_classes == 2)
            std::ranges::fill(outputs.back().row(1), 0.0F);
    }

private:
    std::vector<Layer> m_layers;
    int m_classes;
};

class LogLoss {
public:
    LogLoss(const Network& network, const Examples& examples, double penalty, const std::stop_token& stop)
        : m_network(network), m_labels(examples.labels), m_penalty(float(penalty)), m_stop(stop),
          m_outputs(network.makeOutputs(std::min(Run, examples.size()))), m_errors(m_outputs)
    {
        inRuns(examples.size(), Run, stop,
               [&](int first, int count) { m_runs.push_back(byInput(examples.inputs.view().slice(first, count))); });
    }

    double operator()(std::span<const float> weights, std::span<float> gradient)
    {
        double loss = 0;
        for (const Layer& layer : m_network.layers()) {
            for (std::size_t unit = layer.offset; unit < layer.end(); unit += layer.inputs + 1) {
                loss += m_penalty * squaredNorm(weights.subspan(unit, layer.inputs));
                for (int input = 0; input < layer.inputs; ++input)
                    gradient[unit + input] = 2 * m_penalty * weights[unit + input];
                gradient[unit + layer.inputs] = 0;
            }
        }
        for (std::size_t run = 0; run < m_runs.size(); ++run) {
            const int cases = std::min(Run, int(m_labels.size() - run * Run));
            m_network.forward(weights.data(), block(m_runs[run]), m_outputs, m_stop);
            loss +=
                kernels::softmaxResiduals(target(m_outputs.back()), m_network.classes(), cases, &m_labels[run * Run]);
            addGradient(weights.data(), block(m_runs[run]).someCols(0, cases), gradient.data());
        }
        return loss;
    }

private:
    static constexpr int Run = 720;

    void addGradient(const float* weights, Block cases, float* gradient)
    {
        const Matrix* errors = &m_outputs.back();
        for (int l = int(m_outputs.size()) - 1; l >= 0; --l) {
            const Layer& layer = m_network.layers()[l];
            const Block own = block(*errors).part(0, 0, layer.units, cases.cols);
            const Block inputs = l == 0 ? cases : block(m_outputs[l - 1]).someCols(0, cases.cols);
            multiply(own, inputs.transposed(), {gradient + layer.offset, layer.inputs + 1}, Store::Add, m_stop);
            if (l == 0)
                break;
            Matrix& before = m_errors[l - 1];
            multiply(layer.weights(weights).someCols(0, layer.inputs).transposed(), own, target(before), Store::Replace,
                     m_stop);
            std::ranges::transform(before.values(), m_outputs[l - 1].values(), before.data(),
                                   [](float error, float output) { return output > 0 ? error : 0; });
            errors = &before;
        }
    }

    const Network& m_network;
    const std::vector<int>& m_labels;
    float m_penalty;
    std::stop_token m_stop;
    std::vector<Matrix> m_runs;
    std::vector<Matrix> m_outputs;
    std::vector<Matrix> m_errors;
};

class SoftmaxModel final : public EncodedModel {
public:
    SoftmaxModel(Network network, std::vector<float> weights)
        : m_network(std::move(network)), m_weights(std::move(weights))
    {
    }

    Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const override
    {
        std::vector<Matrix> outputs = m_network.makeOutputs(inputs.rows());
        m_network.forward(m_weights.data(), block(byInput(inputs)), outputs, stop);
        Matrix scores = copyOf(block(outputs.back()).part(0, 0, m_network.classes(), inputs.rows()).transposed(),
                               m_network.classes(), stop);
        softmaxRows(scores);
        return scores;
    }

    Matrix slopes() const override
    {
        if (m_network.layers().size() > 1)
            return {};
        const Layer& layer = m_network.layers().front();
        Matrix all(m_network.classes(), layer.inputs);
        kernels::copy(layer.weights(m_weights.data()).someCols(0, layer.inputs), target(all));
        return all;
    }

    void write(ModelWriter& out) const override
    {
        std::vector<int> hidden;
        for (const Layer& layer : m_network.layers())
            hidden.push_back(layer.units);
        hidden.pop_back();
        out.kind("softmax-network");
        out.integers(hidden);
        out.floats(m_weights);
    }

private:
    Network m_network;
    std::vector<float> m_weights;
};

/// Zero for the convex case, and otherwise after Glorot and Bengio (2010).
std::vector<float> initialWeights(const std::vector<Layer>& layers, Seed seed)
{
    std::vector<float> weights(layers.back().end());
    if (layers.size() == 1)
        return weights;
    Rng rng(seed);
    for (const Layer& layer : layers) {
        const double bound = std::sqrt(6.0 / (layer.inputs + layer.units));
        for (std::size_t i = layer.offset; i < layer.end(); ++i)
            weights[i] = float(rng.uniform(-bound, bound));
    }
    return weights;
}

} // namespace

EncodedModelPtr readSoftmaxNetwork(ModelReader& in, EncodedShape shape)
{
    constexpr std::size_t MostHiddenLayers = 2;
    std::vector<int> hidden = in.integers(1, MostReluUnits);
    ModelReader::require(hidden.size() <= MostHiddenLayers);
    Network network(shape.inputs, std::move(hidden), shape.classes);
    std::vector<float> weights = in.floats();
    ModelReader::require(weights.size() == network.layers().back().end());
    return std::make_unique<SoftmaxModel>(std::move(network), std::move(weights));
}

EncodedModelPtr fitSoftmaxNetwork(const Examples& examples, const SoftmaxSettings& settings, Seed seed,
                                  const std::stop_token& stop)
{
    const Network network(examples.width(), settings.hidden, examples.classes);
    LogLoss loss(network, examples, settings.penalty, stop);
    std::vector<float> weights = initialWeights(network.layers(), seed);
    minimise(std::ref(loss), weights, {settings.iterations, 1e-5 * examples.size()});
    return std::make_unique<SoftmaxModel>(network, std::move(weights));
}

} // namespace cawpe
