#include "core/evaluation/combining.h"

#include "core/combiners/combiners.h"
#include "core/combiners/tuned_alpha.h"
#include "core/support/error.h"

namespace cawpe {

Matrix blendCases(const PredictionSet& set, double alpha, VoteKind voteKind)
{
    const Plan& plan = *set.plan;
    Matrix cases(plan.caseCount(), plan.data().classCount());
    for (int split = 0; split < plan.splitCount(); ++split)
        cases.setRows(plan.firstCase(split), blend(set.testProbabilities(split).members,
                                                   cawpeWeights(set.trainAccuracies(split), alpha), voteKind));
    return cases;
}

std::vector<double> meanWeights(const PredictionSet& set, double alpha)
{
    std::vector<double> means(set.memberCount());
    for (int split = 0; split < set.plan->splitCount(); ++split) {
        const std::vector<double> weights = cawpeWeights(set.trainAccuracies(split), alpha);
        for (int j = 0; j < set.memberCount(); ++j)
            means[j] += weights[j] / set.plan->splitCount();
    }
    return means;
}

Combination fitCombiner(const Recipe& combiner, const PredictionSet& set, int split, double alpha,
                        const std::stop_token& stop)
{
    return fitCombiner(combiner, set.trainProbabilities(split), alpha, set.plan->splits()[split].seed, stop);
}

Matrix combineCases(const Recipe& combiner, const PredictionSet& set, double alpha, const std::stop_token& stop)
{
    if (const auto weighting = combinerSpec(combiner.id).weighting)
        return blendCases(set, weighting->alpha.value_or(alpha), weighting->voteKind);
    const Plan& plan = *set.plan;
    Matrix cases(plan.caseCount(), plan.data().classCount());
    for (int split = 0; split < plan.splitCount(); ++split) {
        throwIfStopped(stop);
        cases.setRows(plan.firstCase(split),
                      fitCombiner(combiner, set, split, alpha, stop)(set.testProbabilities(split)));
    }
    return cases;
}

std::vector<double> tunedAlphas(const PredictionSet& set, const std::stop_token& stop)
{
    std::vector<double> alphas;
    for (int split = 0; split < set.plan->splitCount(); ++split)
        alphas.push_back(bestAlphas(set.trainProbabilities(split), stop).front());
    return alphas;
}

} // namespace cawpe
