#include "core/kernels/backpropagation.h"
#include "core/kernels/exponentials.h"
#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/numeric_learner.h"
#include "core/learners/numeric/numeric_learners.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/numeric/row_span.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

#include <array>

namespace cawpe {
namespace {

using kernels::BatchCases;
using kernels::padded;

constexpr int MostHiddenLayers = 3;
constexpr int MostUnits = 20000;

/// A matrix whose padded rows start on a cache line, so that no vector straddles two.
class AlignedMatrix {
public:
    AlignedMatrix(int rows, int cols)
        : m_rows(rows), m_step(padded(cols)), m_lines(std::size_t(rows) * m_step / kernels::Padding)
    {
    }

    float* row(int index) { return reinterpret_cast<float*>(m_lines.data()) + std::size_t(index) * m_step; }
    Block firstCols(int count) const { return {reinterpret_cast<const float*>(m_lines.data()), m_rows, count, m_step}; }

private:
    struct alignas(kernels::Padding * sizeof(float)) CacheLine {
        std::array<float, kernels::Padding> values;
    };

    int m_rows;
    int m_step;
    std::vector<CacheLine> m_lines;
};

/// A layer's weights, with what training keeps beside them.
class TrainedLayer {
public:
    /// The weights start within `spread` of 0.
    TrainedLayer(int inputs, int units, bool isFirst, double spread, Rng& rng, const std::stop_token& stop)
        : m_inputs(inputs), m_units(units), m_weights(inputs + 1, units), m_lastSteps(inputs + 1, units),
          m_transposed(isFirst ? 0 : units, inputs), m_outputs(BatchCases, units), m_errors(m_outputs)
    {
        // With centred inputs, only the spread of the biases lets the units bend at different places.
        for (int input = 0; input <= inputs; ++input) {
            throwIfStopped(stop);
            const double bound = input == inputs ? 2 : spread;
            std::generate_n(m_weights.row(input), units, [&] { return float(rng.uniform(-bound, bound)); });
        }
    }

    /// Outputs that began at 1/2 would, with many classes, be thrown to 0, where a sigmoid stops learning.
    void startAtClassShares(const Examples& examples)
    {
        const std::vector<std::vector<int>> byClass = examples.byClass();
        for (int label = 0; label < m_units; ++label) {
            const double count = double(byClass[label].size());
            m_weights.row(m_inputs)[label] = float(std::log((count + 1) / (examples.size() - count + 1)));
        }
    }

    kernels::SigmoidLayer forKernel()
    {
        return {m_inputs,         m_units,        m_weights.row(0), m_lastSteps.row(0), m_transposed.row(0),
                m_outputs.row(0), m_errors.row(0)};
    }

    /// (inputs + 1) x units, biases last.
    Matrix weights(const std::stop_token& stop) const { return copyOf(m_weights.firstCols(m_units), m_units, stop); }

private:
    int m_inputs;
    int m_units;
    AlignedMatrix m_weights;
    AlignedMatrix m_lastSteps;
    AlignedMatrix m_transposed;
    AlignedMatrix m_outputs;
    AlignedMatrix m_errors;
};

/// Maps min-max inputs to a range of 2 around their training means.
void centre(Matrix& inputs, std::span<const float> means)
{
    for (int r = 0; r < inputs.rows(); ++r) {
        const std::span<float> row = inputs.row(r);
        for (std::size_t c = 0; c < row.size(); ++c)
            row[c] = 2 * (row[c] - means[c]);
    }
}

void shuffle(Examples& examples, Rng& rng, const std::stop_token& stop)
{
    for (int i = examples.size() - 1; i > 0; --i) {
        throwIfStopped(stop);
        const int other = rng.below(i + 1);
        if (other == i)
            continue;
        std::ranges::swap_ranges(examples.inputs.row(i), examples.inputs.row(other));
        std::swap(examples.labels[i], examples.labels[other]);
    }
}

class PerceptronModel final : public EncodedModel {
public:
    PerceptronModel(std::vector<float> means, std::vector<Matrix> layers)
        : m_means(std::move(means)), m_layers(std::move(layers))
    {
    }

    Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const override
    {
        Matrix values = copyOf(block(inputs), inputs.cols(), stop);
        centre(values, m_means);
        for (const Matrix& layer : m_layers) {
            values = product(block(values), block(layer).someRows(0, layer.rows() - 1), stop);
            addToRows(values, layer.row(layer.rows() - 1));
            kernels::exponentiate(values.data(), std::ssize(values.values()), -1);
            const float shift = &layer == &m_layers.back() ? 0 : 0.5F;
            for (float& value : values.values())
                value = 1 / (1 + value) - shift;
        }
        normaliseRows(values);
        return values;
    }

    void write(ModelWriter& out) const override
    {
        out.kind("perceptron");
        out.floats(m_means);
        out.count(m_layers.size());
        for (const Matrix& layer : m_layers)
            out.matrix(layer);
    }

private:
    std::vector<float> m_means;
    std::vector<Matrix> m_layers;
};

class PerceptronLearner final : public NumericLearner {
public:
    explicit PerceptronLearner(const Params& params)
        : NumericLearner(Scaling::MinMax), m_layers(params.integer("layers")), m_units(params.integer("units")),
          m_epochs(params.integer("epochs")), m_rate(params.real("rate")), m_momentum(params.real("momentum")),
          m_decays(params.isOn("decay"))
    {
    }

    Cost cost(const Shape& shape) const override
    {
        const double weights = weightCount(int(shape.inputs), int(shape.classes));
        const double visits = shape.rows * epochCount(shape.rows, weights);
        const double trained = isWide(shape.rows, shape.inputs) ? weights * shape.rows / shape.inputs : weights;
        const double spanning =
            isWide(shape.rows, shape.inputs) ? shape.rows * (shape.rows * shape.inputs + weights) : 0;
        return withEncoding(
            shape, {visits * (1e-8 * m_layers + 3.5e-11 * trained) + 3e-11 * spanning, 4 * weights + 8 * trained});
    }

private:
    static constexpr int MostDefaultUnits = 256;

    /// From here on the fit is quicker in the span of the rows.
    static bool isWide(double rows, double inputs) { return inputs > 2 * rows; }

    int units(int inputs, int classes) const
    {
        return m_units > 0 ? m_units : std::clamp((inputs + classes) / 2, 1, MostDefaultUnits);
    }

    double weightCount(int inputs, int classes) const
    {
        const int hidden = units(inputs, classes);
        return double(padded(hidden)) * (inputs + (m_layers - 1.0) * hidden + padded(classes));
    }

    /// Learning takes a number of steps more than of epochs, and a narrow or deep net takes more than a wide one.
    int epochCount(double rows, double weights) const
    {
        const double visits = 0.5 * m_layers * m_layers * (std::min(4e4, 4e9 / weights) + 2e8 / (weights + 300));
        return m_epochs > 0 ? m_epochs : int(std::clamp(visits / rows, 20.0 * m_layers, 100.0 * m_layers));
    }

    /// The rate rises with the classes, as each output's sigmoid flattens. It falls to 0 over the last half of the
    /// epochs, which lets the weights settle.
    double rateAt(int epoch, int epochs, int classes) const
    {
        const double settling = std::min(1.0, 2.0 * (epochs + 1 - epoch) / epochs);
        return m_rate / (m_decays ? epoch : 1) * std::sqrt(std::max(1.0, classes / 4.0)) * settling;
    }

    EncodedModelPtr learn(Examples examples, Seed seed, const std::stop_token& stop) const override
    {
        Rng rng(seed);
        shuffle(examples, rng, stop);
        std::vector<float> means = columnMeans(examples.inputs, stop);
        centre(examples.inputs, means);
        const int inputs = examples.width();
        if (!isWide(examples.size(), inputs))
            return std::make_unique<PerceptronModel>(std::move(means), train(examples, inputs, rng, stop));
        const RowSpan span(examples.inputs, stop);
        const Examples narrow{.inputs = span.coordinates(), .labels = examples.labels, .classes = examples.classes};
        std::vector<Matrix> weights = train(narrow, inputs, rng, stop);
        weights.front() = span.widened(weights.front(), stop);
        return std::make_unique<PerceptronModel>(std::move(means), std::move(weights));
    }

    /// Each layer's weights. The network is sized for so many `inputs`, whichever axes the examples are given on.
    std::vector<Matrix> train(const Examples& examples, int inputs, Rng& rng, const std::stop_token& stop) const
    {
        const int hidden = units(inputs, examples.classes);
        std::vector<TrainedLayer> layers;
        layers.emplace_back(examples.width(), hidden, true, 2 / std::sqrt(inputs), rng, stop);
        for (int l = 1; l <= m_layers; ++l)
            layers.emplace_back(hidden, l == m_layers ? examples.classes : hidden, false, 3 / std::sqrt(hidden), rng,
                                stop);
        layers.back().startAtClassShares(examples);
        descend(layers, examples, weightCount(inputs, examples.classes), stop);
        std::vector<Matrix> weights;
        for (const TrainedLayer& layer : layers)
            weights.push_back(layer.weights(stop));
        return weights;
    }

    void descend(std::vector<TrainedLayer>& layers, const Examples& examples, double weights,
                 const std::stop_token& stop) const
    {
        std::vector<kernels::SigmoidLayer> network;
        for (TrainedLayer& layer : layers)
            network.push_back(layer.forKernel());
        const int epochs = epochCount(examples.size(), weights);
        for (int epoch = 1; epoch <= epochs; ++epoch) {
            const kernels::Descent descent{float(rateAt(epoch, epochs, examples.classes)), float(m_momentum)};
            inRuns(examples.size(), itemsBetweenStops(3 * weights, BatchCases), stop, [&](int first, int count) {
                kernels::backpropagate(network.data(), int(network.size()),
                                       block(examples.inputs).someRows(first, count), &examples.labels[first], descent);
            });
        }
    }

    int m_layers;
    int m_units;
    int m_epochs;
    double m_rate;
    double m_momentum;
    bool m_decays;
};

std::vector<Param> perceptronParams(int layers)
{
    return {Param::integer("layers", tr("Hidden layers"), layers, 1, MostHiddenLayers, tr("All have the same size.")),
            Param::integer("units", tr("Units"), 0, 0, MostUnits,
                           tr("The size of a hidden layer. 0 means half the sum of inputs and classes, up to 256.")),
            Param::real("rate", tr("Learning rate"), 0.3, 1e-4, 1, tr("The size of the step that each row causes.")),
            Param::real("momentum", tr("Momentum"), 0.2, 0, 0.95, tr("The share of the last step that is repeated.")),
            Param::toggle("decay", tr("Decay"), false, tr("Divides the rate by the number of the epoch.")),
            Param::integer("epochs", tr("Epochs"), 0, 0, 100000,
                           tr("The passes over the training rows. 0 means 100 for each hidden layer on small data, and "
                              "fewer on large."))};
}

} // namespace

EncodedModelPtr readPerceptron(ModelReader& in, EncodedShape shape)
{
    std::vector<float> means = in.floats(shape.inputs);
    std::vector<Matrix> layers(in.integer(2, MostHiddenLayers + 1));
    int inputs = shape.inputs;
    for (Matrix& layer : layers) {
        const bool isLast = &layer == &layers.back();
        layer = in.matrix(inputs + 1, isLast ? shape.classes : ModelReader::AnySize);
        inputs = layer.cols();
        ModelReader::require(isLast || (inputs > 0 && inputs <= MostUnits));
    }
    return std::make_unique<PerceptronModel>(std::move(means), std::move(layers));
}

std::vector<LearnerSpec> perceptronSpecs()
{
    return {{"mlp1", tr("MLP"), tr("Neural networks"),
             tr("A perceptron with one hidden layer of sigmoid units, fitted by backpropagation."), perceptronParams(1),
             construct<PerceptronLearner>},
            {"mlp2", tr("Two-layer MLP"), tr("Neural networks"),
             tr("A perceptron with two hidden layers of sigmoid units, fitted by backpropagation."),
             perceptronParams(2), construct<PerceptronLearner>}};
}

} // namespace cawpe
