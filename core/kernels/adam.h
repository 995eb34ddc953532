#pragma once

#include "core/kernels/kernels.h"

#include <cstddef>

namespace cawpe::kernels {

// The steps of a network's training that are no products.

/// Replaces each value x with x sigmoid(x), the SiLU of Elfwing and others (2018), times its entry of `keeps`, and
/// writes the slope of that. Without `keeps`, no slopes are written either.
CAWPE_KERNEL void activate(float* values, int count, const float* keeps, float* slopes);

/// Weights with what Adam (Kingma and Ba 2015) keeps for each.
struct AdamWeights {
    int count;
    float* weights;
    float* means;
    float* squares;
};

struct AdamStep {
    /// From 1.
    int number;
    float rate;
    /// The share that is taken off each weight (Loshchilov and Hutter 2019).
    float decay;
};

CAWPE_KERNEL void takeAdamStep(const AdamWeights& state, const float* gradient, AdamStep step);

} // namespace cawpe::kernels
