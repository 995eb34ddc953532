#include "core/evaluation/alpha_curve.h"

#include "core/evaluation/combining.h"
#include "core/support/error.h"

namespace cawpe {
namespace {

constexpr std::array Alphas{0.0, 0.5,  1.0,  1.5,  2.0,  3.0,  4.0,  5.0,   6.0,          7.0,
                            8.0, 10.0, 12.0, 15.0, 20.0, 32.0, 50.0, 100.0, InfiniteAlpha};

double trainScore(const PredictionSet& set, Metric metric, double alpha)
{
    std::vector<double> scores;
    for (int split = 0; split < set.plan->splitCount(); ++split) {
        const MemberProbabilities predicted = set.trainProbabilities(split);
        const Matrix blended = blend(predicted.members, cawpeWeights(set.trainAccuracies(split), alpha));
        const std::vector<int> labels = predicted.rows.labels();
        scores.push_back(pooledScore(metric, {{labels, blended}}, predicted.rows.classCounts()));
    }
    std::erase_if(scores, [](double score) { return std::isnan(score); }); // A split may lack a class, and so an AUC.
    return mean(scores);
}

} // namespace

std::vector<AlphaPoint> alphaCurve(const PredictionSet& set, Metric metric, const std::stop_token& stop)
{
    const Matrix plainAverage = blendCases(set, 0);
    std::vector<AlphaPoint> curve;
    for (const double alpha : Alphas) {
        throwIfStopped(stop);
        const Matrix cases = blendCases(set, alpha);
        curve.push_back({alpha, trainScore(set, metric, alpha), score(*set.plan, metric, cases),
                         scoreDifference(*set.plan, metric, cases, plainAverage).interval});
    }
    return curve;
}

} // namespace cawpe
