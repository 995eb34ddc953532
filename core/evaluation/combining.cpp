#include "core/evaluation/combining.h"

#include "core/combiners/tuned_alpha.h"

namespace cawpe {

Matrix blendCases(const PredictionSet& set, double alpha)
{
    return Outcome::of(set, {.alpha = alpha}).cases;
}

std::vector<double> meanWeights(const PredictionSet& set, const CombinerChoice& choice)
{
    std::vector<double> means(set.memberCount());
    for (int split = 0; split < set.plan->splitCount(); ++split) {
        const std::vector<double> weights = choice.weightsFor(set.merits(split));
        for (int j = 0; j < set.memberCount(); ++j)
            means[j] += weights[j] / set.plan->splitCount();
    }
    return means;
}

std::vector<double> tunedAlphas(const PredictionSet& set, const std::stop_token& stop)
{
    std::vector<double> alphas;
    for (int split = 0; split < set.plan->splitCount(); ++split)
        alphas.push_back(bestAlphas(set.trainProbabilities(split), set.goal, stop).front());
    return alphas;
}

} // namespace cawpe
