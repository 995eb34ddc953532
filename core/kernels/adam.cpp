#include "core/kernels/adam.h"

#include "core/kernels/simd.h"

#include <cmath>

namespace cawpe::kernels {

void activate(float* values, int count, const float* keeps, float* slopes)
{
    [[maybe_unused]] const FlushDenormals flush;
    for (int i = 0; i < count; i += Lanes) {
        const Floats x = loadUpTo(values + i, count - i);
        const Floats gate = sigmoid(x);
        const Floats keptGate = keeps ? gate * loadUpTo(keeps + i, count - i) : gate;
        storeUpTo(values + i, count - i, x * keptGate);
        if (keeps)
            storeUpTo(slopes + i, count - i, keptGate * (1 + x * (1 - gate)));
    }
}

void takeAdamStep(const AdamWeights& state, const float* gradient, AdamStep step)
{
    [[maybe_unused]] const FlushDenormals flush;
    constexpr float MeanMemory = 0.9F;
    constexpr float SquareMemory = 0.95F;
    constexpr float LeastSpread = 1e-8F;
    const auto number = float(step.number);
    const float rate = step.rate * std::sqrt(1 - std::pow(SquareMemory, number)) / (1 - std::pow(MeanMemory, number));
    const auto [count, weights, means, squares] = state;
    for (int i = 0; i < count; ++i) {
        const float slope = gradient[i];
        const float mean = means[i] = MeanMemory * means[i] + (1 - MeanMemory) * slope;
        const float square = squares[i] = SquareMemory * squares[i] + (1 - SquareMemory) * slope * slope;
        weights[i] = (1 - step.decay) * weights[i] - rate * mean / (std::sqrt(square) + LeastSpread);
    }
}

} // namespace cawpe::kernels
