#include "core/evaluation/comparison.h"

#include "core/combiners/weighting.h"
#include "core/support/error.h"

namespace cawpe {
namespace {

Matrix blendStrongest(const PredictionSet& set, int count, double alpha)
{
    const Plan& plan = *set.plan;
    Matrix cases(plan.caseCount(), plan.data().classCount());
    for (int split = 0; split < plan.splitCount(); ++split) {
        const std::vector<int> order = strongestFirst(set.trainAccuracies(split));
        const PredictionSet strongest = set.withMembers(std::span(order).first(count));
        cases.setRows(plan.firstCase(split), blend(strongest.testProbabilities(split).members,
                                                   cawpeWeights(strongest.trainAccuracies(split), alpha)));
    }
    return cases;
}

} // namespace

Standing standingOf(const Plan& plan, Metric metric, MatrixView cases, MatrixView other)
{
    return {metric == Metric::Accuracy ? accuracyInterval(plan, decisions(cases))
                                       : Interval{score(plan, metric, cases), NAN, NAN},
            scoreDifference(plan, metric, cases, other)};
}

std::vector<Standing> growthCurve(const PredictionSet& set, Metric metric, double alpha, const std::stop_token& stop)
{
    const Matrix alone = blendStrongest(set, 1, alpha);
    std::vector<Standing> curve;
    for (int count = 1; count <= set.memberCount(); ++count) {
        throwIfStopped(stop);
        curve.push_back(standingOf(*set.plan, metric, blendStrongest(set, count, alpha), alone));
    }
    return curve;
}

} // namespace cawpe
