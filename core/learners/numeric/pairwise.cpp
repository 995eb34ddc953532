#include "core/learners/numeric/pairwise.h"

#include "core/kernels/exponentials.h"
#include "core/learners/numeric/algebra.h"

namespace cawpe {
namespace {

struct Sigmoid {
    double slope;
    double offset;
};

/// Separated classes end near this steep sigmoid, which Newton's method would reach one unit a step.
Sigmoid firstGuess(std::span<const float> decisions, int positives)
{
    const double lowest = std::ranges::min(decisions.first(positives));
    const double highest = std::ranges::max(decisions.subspan(positives));
    if (lowest - highest < 1e-3)
        return {0, std::log(positives / double(decisions.size() - positives))};
    const double slope = 32 / (lowest - highest);
    return {slope, -slope * (lowest + highest) / 2};
}

/// Logistic regression on the decision values, by Newton's method with step halving.
Sigmoid fitSigmoid(std::span<const float> decisions, int positives, const std::stop_token& stop)
{
    constexpr double Ridge = 1e-8;
    constexpr int MostSteps = 60;
    Sigmoid best = firstGuess(decisions, positives);
    Sigmoid step{0, 0};
    double lowest = std::numeric_limits<double>::infinity();
    for (int i = 0; i < MostSteps; ++i) {
        throwIfStopped(stop);
        const Sigmoid tried{best.slope + step.slope, best.offset + step.offset};
        const kernels::SigmoidLoss at = kernels::sigmoidLoss(decisions.data(), int(decisions.size()), positives,
                                                             float(tried.slope), float(tried.offset));
        const double loss = at.loss + Ridge * tried.slope * tried.slope;
        if (!(loss < lowest)) {
            step = {step.slope / 2, step.offset / 2};
            continue;
        }
        best = tried;
        lowest = loss;
        const double bySlope = at.bySlope + 2 * Ridge * best.slope;
        const double bySlopeTwice = at.bySlopeTwice * (1 + 1e-6) + 2 * Ridge;
        const double byOffsetTwice = at.byOffsetTwice + 1e-12;
        const double determinant = bySlopeTwice * byOffsetTwice - at.byBoth * at.byBoth;
        step = {(at.byBoth * at.byOffset - byOffsetTwice * bySlope) / determinant,
                (at.byBoth * bySlope - bySlopeTwice * at.byOffset) / determinant};
        if (-(step.slope * bySlope + step.offset * at.byOffset) < 1e-5 * loss)
            break;
    }
    return best;
}

} // namespace

PairwiseCoupler::PairwiseCoupler(const Examples& examples, const FitMachine& fitMachine, const std::stop_token& stop)
    : m_classes(examples.classes)
{
    const std::vector<std::vector<int>> byClass = examples.byClass();
    for (int first = 0; first < m_classes; ++first) {
        for (int second = first + 1; second < m_classes; ++second) {
            PairRows pair{first, second, byClass[first], int(byClass[first].size())};
            pair.rows.insert(pair.rows.end(), byClass[second].begin(), byClass[second].end());
            const Sigmoid sigmoid = fitSigmoid(fitMachine(pair), pair.positives, stop);
            m_pairs.push_back({first, second, float(pair.size()), float(sigmoid.slope), float(sigmoid.offset)});
        }
    }
}

Matrix PairwiseCoupler::probabilities(MatrixView inputs, const Decide& decide, const std::stop_token& stop) const
{
    using kernels::Padding;
    const int pairCount = int(m_pairs.size());
    Matrix result(inputs.rows(), m_classes);
    std::vector<float> scratch(std::size_t(2) * m_classes * Padding);
    const int run = std::min(6 * Padding, itemsBetweenStops(500.0 * pairCount, Padding));
    inRuns(inputs.rows(), run, stop, [&](int first, int count) {
        Matrix decisions(pairCount, kernels::padded(count));
        decide(inputs.slice(first, count), decisions);
        Matrix byClass(m_classes, decisions.cols());
        kernels::coupleClasses(m_pairs.data(), block(decisions).someCols(0, count), m_classes, target(byClass),
                               scratch.data());
        kernels::copy(block(byClass).someCols(0, count).transposed(), target(result).at(first, 0));
    });
    return result;
}

} // namespace cawpe
