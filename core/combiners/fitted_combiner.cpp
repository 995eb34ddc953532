#include "core/combiners/fitted_combiner.h"

#include "core/combiners/combiners.h"
#include "core/support/text.h"

namespace cawpe {

std::optional<PowerWeighting> CombinerChoice::weighting() const
{
    return handWeights.empty() ? combinerSpec(combiner.id).weighting : PowerWeighting{VoteKind::Probabilities};
}

bool CombinerChoice::followsAlpha() const
{
    return handWeights.empty() && weighting() && !weighting()->alpha;
}

std::vector<double> CombinerChoice::weightsFor(std::vector<double> merits) const
{
    if (!handWeights.empty())
        return handWeights;
    std::vector<double> weights = cawpeWeights(merits, weighting().value_or(PowerWeighting()).alpha.value_or(alpha));
    const std::vector<int> order = strongestFirst(merits);
    for (int place = int(order.size()) - 1; strongest > 0 && place >= strongest; --place)
        weights = withWeight(weights, order[place], 0);
    return weights;
}

QString CombinerChoice::name() const
{
    return handWeights.empty() ? combinerSpec(combiner.id).name : tr("Weights by hand");
}

CombinerChoice CombinerChoice::simplified() const
{
    CombinerChoice simple = *this;
    simple.alpha = followsAlpha() ? alpha : DefaultAlpha;
    return simple;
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

FittedCombiner FittedCombiner::fit(const CombinerChoice& choice, const CombinerTraining& training,
                                   const std::stop_token& stop)
{
    const auto& [predicted, goal, scores, seed] = training;
    const std::optional<PowerWeighting> weighting = choice.weighting();
    FittedCombiner fitted;
    for (const TrainingScore& score : scores)
        fitted.memberRules.push_back(score.rule);
    if (weighting) {
        fitted.weights = choice.weightsFor(meritsOf(scores));
        fitted.combine = WeightedMean{fitted.weights, weighting->voteKind, fitted.memberRules};
    } else {
        fitted.combine = fitCombiner(choice.combiner, predicted, choice.alpha, seed, stop, goal);
        if (const auto* mean = fitted.combine.target<WeightedMean>())
            fitted.weights = mean->weights;
    }
    // Votes were cast under the members' own rules, so the most votes win.
    const bool countsVotes = weighting && weighting->voteKind == VoteKind::Votes;
    const int classes = predicted.rows.classCount();
    if (choice.threshold && classes == 2) {
        fitted.rule = DecisionRule::atThreshold(*choice.threshold, goal.positive);
    } else if (!countsVotes) {
        Matrix combined;
        fitted.rule = DecisionRule::fit(goal, training.predicted.rows.labels(), classes,
                                        [&] { return (combined = fitted.combine(training.predicted)).view(); });
    }
    return fitted;
}

} // namespace cawpe
