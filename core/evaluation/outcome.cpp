#include "core/evaluation/outcome.h"

#include "core/support/error.h"

namespace cawpe {

Outcome Outcome::of(PredictionSet set, CombinerChoice choice, const std::stop_token& stop)
{
    const Plan& plan = *set.plan;
    Outcome outcome{.cases = Matrix(plan.caseCount(), plan.data().classCount())};
    for (int split = 0; split < plan.splitCount(); ++split) {
        throwIfStopped(stop);
        const CombinerTraining training{.predicted = set.trainProbabilities(split),
                                        .goal = set.goal,
                                        .scores = set.trainingScores(split),
                                        .seed = plan.splits()[split].seed};
        const FittedCombiner& combiner = outcome.combiners.emplace_back(FittedCombiner::fit(choice, training, stop));
        const Matrix combined = combiner.combine(set.testProbabilities(split));
        outcome.cases.setRows(plan.firstCase(split), combined);
        std::ranges::copy(combiner.rule.decide(combined), std::back_inserter(outcome.decided));
    }
    outcome.set = std::move(set);
    outcome.choice = std::move(choice);
    return outcome;
}

double Outcome::trainScore(Metric metric) const
{
    std::vector<double> scores;
    for (int split = 0; split < plan().splitCount(); ++split) {
        const MemberProbabilities predicted = set.trainProbabilities(split);
        const Matrix combined = combiners[split].combine(predicted);
        const std::vector<int> labels = predicted.rows.labels();
        const std::vector<int> answers = combiners[split].rule.decide(combined);
        scores.push_back(pooledScore(metric, {{labels, combined, answers}}, predicted.rows.classCounts(), set.goal));
    }
    return meanOfDefined(scores); // A split may lack a class, and so an AUC.
}

std::vector<double> Outcome::meanWeights() const
{
    std::vector<double> means(combiners.front().weights.size());
    for (const FittedCombiner& combiner : combiners) {
        for (std::size_t j = 0; j < means.size(); ++j)
            means[j] += combiner.weights[j] / double(combiners.size());
    }
    return means;
}

double Outcome::meanThreshold() const
{
    std::vector<double> thresholds;
    for (const FittedCombiner& combiner : combiners)
        thresholds.push_back(combiner.rule.threshold(set.goal.positive));
    return mean(thresholds);
}

} // namespace cawpe
