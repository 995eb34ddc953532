#pragma once

#include <functional>
#include <span>
#include <vector>

namespace cawpe {

/// Returns the value at a point and writes the gradient there.
using Objective = std::function<double(std::span<const float> point, std::span<float> gradient)>;

struct Convergence {
    int iterations;
    double gradientNorm;
};

/// Moves `point` downhill by L-BFGS, until either limit is met or single precision allows no further gain.
void minimise(const Objective& objective, std::vector<float>& point, Convergence convergence);

} // namespace cawpe
