#include "core/kernels/backpropagation.h"

#include "core/kernels/tiles.h"

#include <algorithm>

namespace cawpe::kernels {
namespace {

Block unitsOf(const SigmoidLayer& layer, const float* data, int rows)
{
    return {data, rows, layer.units, padded(layer.units)};
}

/// The sigmoid less 1/2, to within 1e-4, from Lambert's continued fraction for tanh. It is twice as quick as exp.
Floats centredSigmoid(Floats sums)
{
    constexpr float Saturated = 9.6F;
    const Floats x = smaller(larger(sums, splat(-Saturated)), splat(Saturated));
    const Floats u = x * x;
    const Floats v = u * u;
    return x * ((2162160 + 69300 * u) + v * (378 + 0.25F * u)) / ((8648640 + 997920 * u) + v * (12600 + 28 * u));
}

/// Leaves the units' outputs, less 1/2.
void forward(const SigmoidLayer& layer, const Block& inputs)
{
    const Target outputs{layer.outputs, padded(layer.units)};
    sumTiles<Times>(inputs, unitsOf(layer, layer.weights, layer.inputs),
                    [outputs, biases = layer.weights + layer.inputs * outputs.rowStep](int row, int col, Floats sums) {
                        store(outputs.at(row, col).data, centredSigmoid(sums + load(biases + col)));
                    });
}

Floats slopeAt(Floats centredOutput)
{
    return 0.25F - centredOutput * centredOutput;
}

void findOutputErrors(const SigmoidLayer& layer, const int* labels, int cases)
{
    const int width = padded(layer.units);
    for (int col = 0; col < layer.units; col += Lanes) {
        const Ints unit = laneNumbers() + col;
        for (int row = 0; row < cases; ++row) {
            const Floats output = load(layer.outputs + row * width + col);
            const Floats wanted = unit == labels[row] ? splat(0.5F) : splat(-0.5F);
            store(layer.errors + row * width + col,
                  unit < layer.units ? (wanted - output) * slopeAt(output) : Floats{});
        }
    }
}

void passErrorsBack(const SigmoidLayer& layer, const SigmoidLayer& before, int cases)
{
    const int width = padded(before.units);
    copy(unitsOf(layer, layer.weights, layer.inputs).transposed(), {layer.transposed, width});
    sumTiles<Times>(unitsOf(layer, layer.errors, cases), unitsOf(before, layer.transposed, layer.units),
                    [width, errors = before.errors, outputs = before.outputs](int row, int col, Floats sums) {
                        store(errors + row * width + col, sums * slopeAt(load(outputs + row * width + col)));
                    });
}

void moveWeights(const SigmoidLayer& layer, const Block& inputs, Descent descent)
{
    const std::ptrdiff_t width = padded(layer.units);
    const auto move = [=, weights = layer.weights, lastSteps = layer.lastSteps](int row, int col, Floats gradient) {
        const std::ptrdiff_t cell = row * width + col;
        const Floats step = descent.rate * gradient + descent.momentum * load(lastSteps + cell);
        store(lastSteps + cell, step);
        store(weights + cell, load(weights + cell) + step);
    };
    sumTiles<Times>(inputs.transposed(), unitsOf(layer, layer.errors, inputs.rows), move);
    for (int col = 0; col < layer.units; col += Lanes) {
        Floats gradient{};
        for (int row = 0; row < inputs.rows; ++row)
            gradient += load(layer.errors + row * width + col);
        move(layer.inputs, col, gradient);
    }
}

} // namespace

void backpropagate(const SigmoidLayer* layers, int layerCount, Block cases, const int* labels, Descent descent)
{
    [[maybe_unused]] const FlushDenormals flush;
    for (int first = 0; first < cases.rows; first += BatchCases) {
        const int count = std::min(BatchCases, cases.rows - first);
        const auto inputsOf = [&](int layer) {
            return layer == 0 ? cases.someRows(first, count)
                              : unitsOf(layers[layer - 1], layers[layer - 1].outputs, count);
        };
        for (int layer = 0; layer < layerCount; ++layer)
            forward(layers[layer], inputsOf(layer));
        findOutputErrors(layers[layerCount - 1], labels + first, count);
        for (int layer = layerCount - 1; layer > 0; --layer)
            passErrorsBack(layers[layer], layers[layer - 1], count);
        for (int layer = 0; layer < layerCount; ++layer)
            moveWeights(layers[layer], inputsOf(layer), descent);
    }
}

} // namespace cawpe::kernels
