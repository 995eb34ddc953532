#include "core/learners/numeric/pairwise.h"

#include "core/kernels/exponentials.h"
#include "core/learners/numeric/algebra.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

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

/// Where a rare class overlaps a common one, the hinge loss is least if the rare one is given up: the weights shrink to
/// nothing and the decision values are noise (Rifkin, Pontil and Verri 1999). True if the machine is well on that way.
bool givesUpRareClass(const PairRows& pair, std::span<const float> decisions)
{
    constexpr double MostShareOfRare = 0.4;
    constexpr double LeastRecall = 0.5;
    const bool firstIsRare = 2 * pair.positives < pair.size();
    const std::span rare = firstIsRare ? decisions.first(pair.positives) : decisions.subspan(pair.positives);
    const auto found = std::ranges::count_if(rare, [=](float value) { return (value > 0) == firstIsRare; });
    return double(rare.size()) < MostShareOfRare * pair.size() && double(found) < LeastRecall * double(rare.size());
}

/// Lowers the common class's cost for as long as the rare one is given up: halfway, by ratio, to where both classes
/// weigh the same, and then all the way. The sigmoid restores their shares.
Machine fitBalanced(PairRows pair, const PairwiseCoupler::FitMachine& fit)
{
    const float ratio = float(pair.positives) / float(pair.size() - pair.positives);
    Machine machine = fit(pair);
    for (const float balance : {std::sqrt(ratio), ratio}) {
        if (!givesUpRareClass(pair, machine.decisions))
            break;
        pair.firstWeight = std::min(1.0F, 1 / balance);
        pair.secondWeight = std::min(1.0F, balance);
        machine = fit(pair);
    }
    return machine;
}

} // namespace

PairwiseCoupler::PairwiseCoupler(const Examples& examples, bool balances, const FitMachine& fit,
                                 const KeepMachine& keep, const std::stop_token& stop)
    : m_classes(examples.classes)
{
    const std::vector<std::vector<int>> byClass = examples.byClass();
    for (int first = 0; first < m_classes; ++first) {
        for (int second = first + 1; second < m_classes; ++second) {
            PairRows pair{first, second, byClass[first], int(byClass[first].size())};
            pair.rows.insert(pair.rows.end(), byClass[second].begin(), byClass[second].end());
            const Machine machine = balances ? fitBalanced(pair, fit) : fit(pair);
            keep(pair, machine);
            const Sigmoid sigmoid = fitSigmoid(machine.decisions, pair.positives, stop);
            m_pairs.push_back({first, second, float(pair.size()), float(sigmoid.slope), float(sigmoid.offset)});
        }
    }
}

PairwiseCoupler::PairwiseCoupler(ModelReader& in, int classes) : m_classes(classes)
{
    for (int first = 0; first < m_classes; ++first) {
        for (int second = first + 1; second < m_classes; ++second)
            m_pairs.push_back(
                {.first = first, .second = second, .cases = in.single(), .slope = in.single(), .offset = in.single()});
    }
}

void PairwiseCoupler::write(ModelWriter& out) const
{
    for (const kernels::ClassPair& pair : m_pairs) {
        for (const float value : {pair.cases, pair.slope, pair.offset})
            out.real(value);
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
