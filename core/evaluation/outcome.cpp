#include "core/evaluation/outcome.h"

#include "core/combiners/combiners.h"
#include "core/evaluation/combining.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

int bestOnTraining(const PredictionSet& set, int split)
{
    const std::vector<double> accuracies = set.trainAccuracies(split);
    return int(std::ranges::max_element(accuracies) - accuracies.begin());
}

} // namespace

std::optional<PowerWeighting> CombinerChoice::weighting() const
{
    return handWeights.empty() ? combinerSpec(combiner.id).weighting : PowerWeighting{VoteKind::Probabilities};
}

bool CombinerChoice::followsAlpha() const
{
    return handWeights.empty() && weighting() && !weighting()->alpha;
}

std::vector<double> CombinerChoice::weightsFor(std::span<const double> accuracies) const
{
    return handWeights.empty() ? cawpeWeights(accuracies, weighting().value_or(PowerWeighting()).alpha.value_or(alpha))
                               : handWeights;
}

QString CombinerChoice::name() const
{
    return handWeights.empty() ? combinerSpec(combiner.id).name : tr("Weights by hand");
}

QString CombinerChoice::key() const
{
    QString key = combiner.toText() + (followsAlpha() ? ' ' + exactNumber(alpha) : QString());
    for (const double weight : handWeights)
        key += ' ' + exactNumber(weight);
    return key;
}

std::vector<double> withWeight(std::vector<double> weights, int member, double weight)
{
    weight = std::clamp(weight, 0.0, 1.0);
    weights[member] = 0;
    const double others = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& other : weights)
        other = (1 - weight) * (others > 0 ? other / others : 1 / double(weights.size() - 1));
    weights[member] = weight;
    return weights;
}

Outcome Outcome::of(PredictionSet set, CombinerChoice combinerChoice, const std::stop_token& stop)
{
    const Plan& plan = *set.plan;
    const std::optional<PowerWeighting> weighting = combinerChoice.weighting();
    Outcome outcome{.cases = Matrix(plan.caseCount(), plan.data().classCount())};
    for (int split = 0; split < plan.splitCount(); ++split) {
        throwIfStopped(stop);
        const std::vector<double> weights = combinerChoice.weightsFor(set.trainAccuracies(split));
        Combination combination = weighting
                                      ? weightedCombination(weights, weighting->voteKind)
                                      : fitCombiner(combinerChoice.combiner, set, split, combinerChoice.alpha, stop);
        outcome.cases.setRows(plan.firstCase(split), combination(set.testProbabilities(split)));
        outcome.weights.push_back(weights);
        outcome.combinations.push_back(std::move(combination));
        const auto best =
            set.members[bestOnTraining(set, split)].predictions->testDecisions.begin() + plan.firstCase(split);
        outcome.bestDecided.insert(outcome.bestDecided.end(), best, best + plan.caseCount(split));
    }
    outcome.decided = decisions(outcome.cases);
    outcome.set = std::move(set);
    outcome.combinerChoice = std::move(combinerChoice);
    return outcome;
}

std::vector<double> Outcome::meanWeights() const
{
    std::vector<double> means(set.memberCount());
    for (const std::vector<double>& ofSplit : weights) {
        for (int j = 0; j < set.memberCount(); ++j)
            means[j] += ofSplit[j] / double(weights.size());
    }
    return means;
}

int Outcome::usualBest() const
{
    std::vector<float> wins(set.memberCount());
    for (int split = 0; split < plan().splitCount(); ++split)
        ++wins[bestOnTraining(set, split)];
    return argMax(wins);
}

Matrix Outcome::combineNew(const MemberProbabilities& predicted) const
{
    if (const auto weighting = combinerChoice.weighting())
        return blend(predicted.members, meanWeights(), weighting->voteKind);
    return combinations.front()(predicted);
}

} // namespace cawpe
