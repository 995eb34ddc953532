#pragma once

#include "core/kernels/products.h"

namespace cawpe::kernels {

/// The cases whose steps are added up before the weights move.
inline constexpr int BatchCases = 16;

/// A layer of sigmoid units. Hidden units pass on their output less 1/2. Every row below is padded with zeros.
struct SigmoidLayer {
    int inputs;
    int units;
    /// (inputs + 1) x units each: the last row belongs to the biases.
    float* weights;
    float* lastSteps;
    /// Room for units x inputs. The first layer needs none.
    float* transposed;
    /// Room for BatchCases x units each.
    float* outputs;
    float* errors;
};

struct Descent {
    float rate;
    float momentum;
};

/// One pass of gradient descent on the squared error over `cases`, in their order.
CAWPE_KERNEL void backpropagate(const SigmoidLayer* layers, int layerCount, Block cases, const int* labels,
                                Descent descent);

} // namespace cawpe::kernels
