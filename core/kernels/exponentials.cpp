#include "core/kernels/exponentials.h"

#include "core/kernels/simd.h"

#include <algorithm>

namespace cawpe::kernels {

void exponentiate(float* values, std::ptrdiff_t count, float factor)
{
    for (std::ptrdiff_t i = 0; i < count; i += Lanes) {
        const int left = int(std::min<std::ptrdiff_t>(count - i, Lanes));
        const Floats power = factor * loadUpTo(values + i, left);
        storeUpTo(values + i, left, power < -34.5F ? Floats{} : exponential(power));
    }
}

double softmaxResiduals(Target scores, int classes, int cases, const int* labels)
{
    [[maybe_unused]] const FlushDenormals flush;
    Floats loss{};
    for (int i = 0; i < cases; i += Lanes) {
        const int left = cases - i;
        const Ints label = Ints(loadUpTo(reinterpret_cast<const float*>(labels + i), left));
        Floats top = splat(-Infinity);
        for (int c = 0; c < classes; ++c)
            top = larger(top, loadUpTo(scores.at(c, i).data, left));
        Floats total{};
        Floats own{};
        // Summed apart, because 1 - p rounds to 0 long before it is 0.
        Floats others{};
        for (int c = 0; c < classes; ++c) {
            const Floats score = loadUpTo(scores.at(c, i).data, left) - top;
            const Floats share = exponential(score);
            own = label == c ? score : own;
            total += share;
            others += label == c ? Floats{} : share;
            storeUpTo(scores.at(c, i).data, left, share);
        }
        const Floats scale = 1 / total;
        for (int c = 0; c < classes; ++c) {
            const Floats probability = loadUpTo(scores.at(c, i).data, left) * scale;
            storeUpTo(scores.at(c, i).data, left, label == c ? -others * scale : probability);
        }
        loss += laneNumbers() < left ? logarithm(total) - own : Floats{};
    }
    return sum(loss);
}

SigmoidLoss sigmoidLoss(const float* values, int count, int positives, float slope, float offset)
{
    [[maybe_unused]] const FlushDenormals flush;
    constexpr int Run = 64 * Lanes; // Sums pass to double before float would lose digits.
    SigmoidLoss total{};
    for (int first = 0; first < count; first += Run) {
        Floats sums[6] = {};
        for (int i = first; i < std::min(first + Run, count); i += Lanes) {
            const Floats x = loadUpTo(values + i, count - i);
            const Floats sign = laneNumbers() < positives - i ? splat(1) : splat(-1);
            const Floats margin = laneNumbers() < count - i ? sign * (slope * x + offset) : splat(80);
            const Floats odds = exponential(-magnitude(margin));
            const Floats likelier = 1 / (1 + odds);
            const Floats residual = -sign * (margin > 0 ? odds * likelier : likelier);
            const Floats curvature = odds * likelier * likelier;
            sums[0] += (odds < 1e-3F ? odds - odds * odds / 2 : logarithm(1 + odds)) - smaller(margin, Floats{});
            sums[1] += residual * x;
            sums[2] += residual;
            sums[3] += curvature * x * x;
            sums[4] += curvature * x;
            sums[5] += curvature;
        }
        total.loss += sum(sums[0]);
        total.bySlope += sum(sums[1]);
        total.byOffset += sum(sums[2]);
        total.bySlopeTwice += sum(sums[3]);
        total.byBoth += sum(sums[4]);
        total.byOffsetTwice += sum(sums[5]);
    }
    return total;
}

} // namespace cawpe::kernels
