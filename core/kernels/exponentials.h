#pragma once

#include "core/kernels/products.h"

namespace cawpe::kernels {

/// Replaces each value x with exp(factor x), or with 0 where that is below 1e-15 and would breed denormals.
CAWPE_KERNEL void exponentiate(float* values, std::ptrdiff_t count, float factor);

/// `scores` is classes x cases. Replaces each column with its softmax less its one-hot label, which is the gradient of
/// the log loss, and returns the summed loss in nats.
CAWPE_KERNEL double softmaxResiduals(Target scores, int classes, int cases, const int* labels);

/// The summed log loss of sigmoid(slope x + offset), with its derivatives.
struct SigmoidLoss {
    double loss;
    double bySlope;
    double byOffset;
    double bySlopeTwice;
    double byBoth;
    double byOffsetTwice;
};

/// The first `positives` values belong to the class that the sigmoid predicts.
CAWPE_KERNEL SigmoidLoss sigmoidLoss(const float* values, int count, int positives, float slope, float offset);

} // namespace cawpe::kernels
