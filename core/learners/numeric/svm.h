#pragma once

#include "core/learners/numeric/kernel_function.h"
#include "core/learners/numeric/numeric_learner.h"

namespace cawpe {

/// The most that one fit of a kernel machine spends on rows of its kernel.
inline constexpr double KernelCacheBytes = 192e6;

ScorerPtr fitLinearSvm(const Examples& examples, float cost, Seed seed, const std::stop_token& stop);
ScorerPtr fitKernelSvm(const Examples& examples, KernelFunction kernel, float cost, const std::stop_token& stop);

} // namespace cawpe
