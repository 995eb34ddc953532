#pragma once

#include "core/learners/numeric/numeric_learner.h"

namespace cawpe {

inline constexpr int MostReluUnits = 2000;

/// The shape of a network, and how closely it is fitted.
struct SoftmaxSettings {
    /// The sizes of the ReLU layers. With none, the network is multinomial logistic regression.
    std::vector<int> hidden;
    /// The objective is the summed log loss plus this times the squared weights. Intercepts are free.
    double penalty = 0.5;
    int iterations = 200;
};

/// Fits by L-BFGS, on the inputs as they are given. Two classes share one set of output weights.
EncodedModelPtr fitSoftmaxNetwork(const Examples& examples, const SoftmaxSettings& settings, Seed seed,
                                  const std::stop_token& stop);

} // namespace cawpe
