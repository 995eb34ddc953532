#pragma once

#include "core/learners/numeric/kernel_function.h"
#include "core/learners/numeric/numeric_learner.h"

namespace cawpe {

/// The most that one fit of a kernel machine spends on rows of its kernel.
inline constexpr double KernelCacheBytes = 192e6;

/// What a row on the wrong side of the margin costs.
struct MarginCost {
    float value;
    /// A common class's rows cost less wherever a rare class would otherwise be given up.
    bool balances;
};

EncodedModelPtr fitLinearSvm(const Examples& examples, MarginCost cost, Seed seed, const std::stop_token& stop);
EncodedModelPtr fitKernelSvm(const Examples& examples, KernelFunction kernel, MarginCost cost,
                             const std::stop_token& stop);

} // namespace cawpe
