#include "core/combiners/tuned_alpha.h"

#include "core/metrics/metrics.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int LargestFiniteAlpha = 15;

Combination cawpeAt(const MemberProbabilities& train, double alpha)
{
    return weightedCombination(cawpeWeights(accuraciesOf(train), alpha));
}

} // namespace

std::vector<double> bestAlphas(const MemberProbabilities& train, const std::stop_token& stop)
{
    const std::vector<int> labels = train.rows.labels();
    const std::vector<double> accuracies = accuraciesOf(train);
    std::vector<double> best;
    double bestAccuracy = 0;
    for (int step = 0; step <= LargestFiniteAlpha + 1; ++step) {
        throwIfStopped(stop);
        const double alpha = step > LargestFiniteAlpha ? InfiniteAlpha : step;
        const double reached = accuracy(labels, decisions(blend(train.members, cawpeWeights(accuracies, alpha))));
        if (reached > bestAccuracy) {
            bestAccuracy = reached;
            best.clear();
        }
        if (reached == bestAccuracy)
            best.push_back(alpha);
    }
    return best;
}

CombinerSpec conTieCombiner()
{
    return {"cawpe-contie",
            tr("CAWPE, tuned alpha"),
            tr("CAWPE with the alpha that is most accurate on the training rows, the smallest if several tie."),
            {},
            [](const MemberProbabilities& train, const CombinerContext& context) {
                return cawpeAt(train, bestAlphas(train, context.stop).front());
            }};
}

CombinerSpec randTieCombiner()
{
    return {"cawpe-randtie",
            tr("CAWPE, random tie"),
            tr("CAWPE with the alpha that is most accurate on the training rows, drawn at random if several tie."),
            {},
            [](const MemberProbabilities& train, const CombinerContext& context) {
                const std::vector<double> tied = bestAlphas(train, context.stop);
                return cawpeAt(train, tied[Rng(context.seed).below(int(tied.size()))]);
            }};
}

} // namespace cawpe
