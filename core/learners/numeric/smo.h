#pragma once

#include "core/learners/numeric/kernel_function.h"
#include "core/learners/numeric/pairwise.h"

namespace cawpe {

/// A two-class machine: its decision value is the bias plus the sum of coefficient x kernel over the pair's rows.
struct KernelMachine {
    std::vector<float> coefficients;
    float bias;
    /// On the pair's own rows.
    std::vector<float> decisions;
};

/// Sequential minimal optimisation of the soft-margin dual, to a tolerance of 0.001.
KernelMachine solveSmo(MatrixView inputs, const PairRows& pair, KernelFunction kernel, float cost,
                       const std::stop_token& stop);

} // namespace cawpe
