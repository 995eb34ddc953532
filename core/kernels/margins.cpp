#include "core/kernels/margins.h"

#include "core/kernels/simd.h"

#include <algorithm>

namespace cawpe::kernels {
namespace {

/// The first position of the highest value offered.
class Highest {
public:
    void offer(int first, Floats values)
    {
        m_positions = values > m_values ? laneNumbers() + first : m_positions;
        m_values = larger(values, m_values);
    }
    float value() const { return largest(m_values); }
    int position() const
    {
        return smallest(m_values == value() ? m_positions : std::numeric_limits<int>::max() - Ints{});
    }

private:
    Floats m_values = splat(-Infinity);
    Ints m_positions{};
};

void addAt(float* target, Floats values)
{
    store(target, load(target) + values);
}

/// One round of coupling for the lanes that are still `moving`. Returns how far each moved.
Floats recouple(const ClassPair* pairs, int pairCount, int classes, Target p, float* scratch, Ints moving)
{
    const float* wins = scratch;
    float* expected = scratch + classes * Lanes;
    std::fill_n(expected, classes * Lanes, 0.0F);
    for (int k = 0; k < pairCount;) {
        const int first = pairs[k].first;
        const Floats own = load(p.at(first, 0).data) + 1e-20F;
        Floats total{};
        for (; k < pairCount && pairs[k].first == first; ++k) {
            const Floats share = pairs[k].cases / (own + load(p.at(pairs[k].second, 0).data));
            total += share;
            addAt(expected + pairs[k].second * Lanes, share);
        }
        addAt(expected + first * Lanes, total);
    }
    Floats total{};
    for (int c = 0; c < classes; ++c) {
        const Floats next = load(wins + c * Lanes) / load(expected + c * Lanes);
        store(expected + c * Lanes, next);
        total += next;
    }
    Floats moved{};
    for (int c = 0; c < classes; ++c) {
        const Floats last = load(p.at(c, 0).data);
        const Floats next = moving ? load(expected + c * Lanes) / total : last;
        moved = larger(moved, magnitude(next - last));
        store(p.at(c, 0).data, next);
    }
    return moved;
}

} // namespace

int descendCoordinates(const LinearDual& dual, const int* listed, int count, GradientRange kept, GradientRange* seen,
                       int* survivors)
{
    [[maybe_unused]] const FlushDenormals flush;
    const auto [cases, inverseSquaredNorms, positives, costs, alphas, weights] = dual;
    GradientRange range = *seen;
    int survivorCount = 0;
    for (int n = 0; n < count; ++n) {
        const int i = listed[n];
        const float* row = cases.data + i * cases.rowStep;
        __builtin_prefetch(cases.data + listed[std::min(n + 8, count - 1)] * cases.rowStep);
        Floats products{};
        for (int k = 0; k < cases.cols; k += Lanes)
            products += load(row + k) * load(weights + k);
        const float gradient = sum(products) - 1;
        const float alpha = alphas[i];
        const float cost = costs[i >= positives];
        const bool atZero = alpha == 0;
        const bool atCost = alpha == cost;
        survivors[survivorCount] = i;
        survivorCount += !((atZero & (gradient > kept.most)) | (atCost & (gradient < kept.least)));
        if ((atZero & (gradient >= 0)) | (atCost & (gradient <= 0)))
            continue;
        range = {std::min(range.least, gradient), std::max(range.most, gradient)};
        alphas[i] = std::min(std::max(alpha - gradient * inverseSquaredNorms[i], 0.0F), cost);
        const float change = alphas[i] - alpha;
        for (int k = 0; k < cases.cols; k += Lanes)
            addAt(weights + k, change * load(row + k));
    }
    *seen = range;
    return survivorCount;
}

Violation shiftResiduals(const KernelDual& dual, const float* riserRow, const float* fallerRow, float step)
{
    [[maybe_unused]] const FlushDenormals flush;
    const auto [count, residuals, riseBarriers, fallBarriers, diagonal] = dual;
    Highest highest;
    Floats lowest = splat(Infinity);
    for (int i = 0; i < count; i += Lanes) {
        const Floats residual = load(residuals + i) - step * (load(riserRow + i) - load(fallerRow + i));
        store(residuals + i, residual);
        highest.offer(i, residual - load(riseBarriers + i));
        lowest = smaller(lowest, residual + load(fallBarriers + i));
    }
    return {highest.position(), highest.value(), smallest(lowest)};
}

int bestFaller(const KernelDual& dual, int riser, const float* riserRow)
{
    [[maybe_unused]] const FlushDenormals flush;
    const float residual = dual.residuals[riser];
    const float diagonal = dual.diagonal[riser];
    Highest best;
    for (int i = 0; i < dual.count; i += Lanes) {
        const Floats gap = larger(residual - load(dual.residuals + i) - load(dual.fallBarriers + i), Floats{});
        const Floats curvature = larger(diagonal + load(dual.diagonal + i) - 2 * load(riserRow + i), splat(1e-12F));
        best.offer(i, gap * gap / curvature);
    }
    return best.position();
}

void coupleClasses(const ClassPair* pairs, Block decisions, int classes, Target probabilities, float* scratch)
{
    [[maybe_unused]] const FlushDenormals flush;
    constexpr int MostRounds = 1000;
    for (int i = 0; i < decisions.cols; i += Lanes) {
        std::fill_n(scratch, classes * Lanes, 0.0F);
        for (int k = 0; k < decisions.rows; ++k) {
            const ClassPair& pair = pairs[k];
            const Floats odds =
                exponential(pair.slope * load(decisions.data + k * decisions.rowStep + i) + pair.offset);
            const Floats losses = pair.cases / (1 + odds);
            addAt(scratch + pair.first * Lanes, losses * odds);
            addAt(scratch + pair.second * Lanes, losses);
        }
        for (int c = 0; c < classes; ++c)
            store(probabilities.at(c, i).data, splat(1.0F / float(classes)));
        Ints moving = laneNumbers() < decisions.cols - i;
        for (int round = 0; round < MostRounds && sum(moving) != 0; ++round)
            moving = recouple(pairs, decisions.rows, classes, probabilities.at(0, i), scratch, moving) > 1e-3F;
    }
}

} // namespace cawpe::kernels
