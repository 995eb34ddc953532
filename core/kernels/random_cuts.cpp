#include "core/kernels/random_cuts.h"

#include "core/kernels/series_lanes.h"

namespace cawpe::kernels {
namespace {

constexpr float Unusable = 1e30F;

Floats entropyTerm(Floats count)
{
    return count * logarithm(larger(count, splat(1)));
}

Floats randomThresholds(const NodeRows& node, const float* columns, Floats fractions, Floats& ranges)
{
    Floats low = splat(Unusable);
    Floats high = -low;
    for (int i = 0; i < node.classEnds[node.classes - 1]; ++i) {
        const Floats values = load(columns + std::size_t(node.rows[i]) * node.stride);
        low = smaller(low, values);
        high = larger(high, values);
    }
    ranges = high - low;
    const Floats thresholds = low + fractions * ranges;
    return thresholds < high ? thresholds : low;
}

/// Each side's entropy times its size, summed.
Floats costsOf(const NodeRows& node, const float* columns, Floats thresholds)
{
    Floats costs{};
    Floats allLeft{};
    int i = 0;
    for (int label = 0; label < node.classes; ++label) {
        const auto size = float(node.classEnds[label] - i);
        Ints counts{};
        for (; i < node.classEnds[label]; ++i)
            counts = load(columns + std::size_t(node.rows[i]) * node.stride) <= thresholds ? counts + 1 : counts;
        const Floats left = __builtin_convertvector(counts, Floats);
        costs -= entropyTerm(left) + entropyTerm(size - left);
        allLeft += left;
    }
    return costs + entropyTerm(allLeft) + entropyTerm(float(i) - allLeft);
}

} // namespace

RandomCut bestRandomCut(const NodeRows& node, const int* starts, int runs, const float* fractions)
{
    // One best for each place in a run, so that ties fall the same way at every vector width.
    constexpr int Parts = CutRun / Lanes;
    Floats bestCosts[Parts];
    Floats bestThresholds[Parts]{};
    Ints bestStarts[Parts]{};
    std::fill_n(bestCosts, Parts, splat(Unusable));
    for (int run = 0; run < runs; ++run) {
        for (int part = 0; part < Parts; ++part, fractions += Lanes) {
            const float* columns = node.cells + starts[run] + part * Lanes;
            Floats ranges;
            const Floats thresholds = randomThresholds(node, columns, load(fractions), ranges);
            const Floats costs = ranges > 0 ? costsOf(node, columns, thresholds) : splat(Unusable);
            bestThresholds[part] = costs < bestCosts[part] ? thresholds : bestThresholds[part];
            bestStarts[part] = costs < bestCosts[part] ? Ints{} + starts[run] : bestStarts[part];
            bestCosts[part] = smaller(costs, bestCosts[part]);
        }
    }
    float costs[CutRun];
    std::memcpy(costs, bestCosts, sizeof costs);
    const int best = int(std::min_element(costs, costs + CutRun) - costs);
    const int part = best / Lanes;
    const int lane = best % Lanes;
    return {costs[best] < Unusable ? bestStarts[part][lane] + best : -1, bestThresholds[part][lane]};
}

} // namespace cawpe::kernels
