#pragma once

#include "core/kernels/products.h"

namespace cawpe::kernels {

// The inner steps of support vector machines.

/// The dual of a linear machine (Hsieh et al. 2008).
struct LinearDual {
    /// One padded row a case, multiplied by its sign.
    Block cases;
    const float* inverseSquaredNorms;
    /// The first `positives` cases have the first cost.
    int positives;
    float costs[2];
    float* alphas;
    float* weights;
};

struct GradientRange {
    float least;
    float most;
};

/// Optimises the alpha of each listed case in turn, and widens `seen` to their projected gradients. A case that rests
/// at a bound with its gradient outside `kept` is left out of `survivors`, whose length is returned.
CAWPE_KERNEL int descendCoordinates(const LinearDual& dual, const int* listed, int count, GradientRange kept,
                                    GradientRange* seen, int* survivors);

/// The dual of a kernel machine, in signed coefficients. All arrays are padded.
struct KernelDual {
    int count;
    /// Each case's sign less its decision value, without the bias.
    float* residuals;
    /// 0 where the coefficient can rise, or fall; infinity where it cannot, and in the padding.
    const float* riseBarriers;
    const float* fallBarriers;
    const float* diagonal;
};

struct Violation {
    /// The case with the highest residual among those that can rise.
    int riser;
    float highest;
    /// The lowest residual among those that can fall.
    float lowest;
};

/// Accounts for one coefficient's rise and another's fall by `step`, given their rows of the kernel.
CAWPE_KERNEL Violation shiftResiduals(const KernelDual& dual, const float* riserRow, const float* fallerRow,
                                      float step);
/// The partner whose fall gains most, by the second-order rule of Fan, Chen and Lin (2005).
CAWPE_KERNEL int bestFaller(const KernelDual& dual, int riser, const float* riserRow);

/// A machine that tells two classes apart, with the sigmoid that gives the first one's probability.
struct ClassPair {
    int first;
    int second;
    float cases;
    float slope;
    float offset;
};

/// Pairwise coupling (Hastie and Tibshirani 1998). `decisions` is pairs x cases and `probabilities` is classes x cases,
/// both with padded rows. `scratch` has room for 2 x classes x Padding.
CAWPE_KERNEL void coupleClasses(const ClassPair* pairs, Block decisions, int classes, Target probabilities,
                                float* scratch);

} // namespace cawpe::kernels
