#include "core/combiners/tuned_alpha.h"

#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int LargestFiniteAlpha = 15;

Combination cawpeAt(const MemberProbabilities& train, const Goal& goal, double alpha)
{
    return WeightedMean{cawpeWeights(meritsOf(trainingScoresOf(train, goal)), alpha)};
}

} // namespace

std::vector<double> bestAlphas(const MemberProbabilities& train, const Goal& goal, const std::stop_token& stop)
{
    const std::vector<int> labels = train.rows.labels();
    const std::vector<double> merits = meritsOf(trainingScoresOf(train, goal));
    std::vector<double> best;
    double bestMerit = 0;
    for (int step = 0; step <= LargestFiniteAlpha + 1; ++step) {
        throwIfStopped(stop);
        const double alpha = step > LargestFiniteAlpha ? InfiniteAlpha : step;
        const double reached = TrainingScore::of(goal, labels, blend(train.members, cawpeWeights(merits, alpha))).merit;
        if (reached > bestMerit) {
            bestMerit = reached;
            best.clear();
        }
        if (reached == bestMerit)
            best.push_back(alpha);
    }
    return best;
}

CombinerSpec conTieCombiner()
{
    return {"cawpe-contie",
            tr("CAWPE, tuned alpha"),
            tr("CAWPE with the alpha that scores best on the training rows, the smallest if several tie."),
            {},
            [](const MemberProbabilities& train, const CombinerContext& context) {
                return cawpeAt(train, context.goal, bestAlphas(train, context.goal, context.stop).front());
            }};
}

CombinerSpec randTieCombiner()
{
    return {"cawpe-randtie",
            tr("CAWPE, random tie"),
            tr("CAWPE with the alpha that scores best on the training rows, drawn at random if several tie."),
            {},
            [](const MemberProbabilities& train, const CombinerContext& context) {
                const std::vector<double> tied = bestAlphas(train, context.goal, context.stop);
                return cawpeAt(train, context.goal, tied[Rng(context.seed).below(int(tied.size()))]);
            }};
}

} // namespace cawpe
