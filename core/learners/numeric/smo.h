#pragma once

#include "core/learners/numeric/kernel_function.h"
#include "core/learners/numeric/pairwise.h"

namespace cawpe {

/// Sequential minimal optimisation of the soft-margin dual, to a tolerance of 0.001.
Machine solveSmo(MatrixView inputs, const PairRows& pair, KernelFunction kernel, float cost,
                 const std::stop_token& stop);

} // namespace cawpe
