#include "core/combiners/fitted_weights.h"

#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostRounds = 500;
constexpr double SettledChange = 1e-6;
/// Added to every probability, so that a row which no member allows favours none.
constexpr float LeastProbability = 1e-6F;

/// The training rows as the goal sees them.
struct Evidence {
    /// Rows x members: the probability of the true class.
    Matrix likelihoods;
    /// Their mean is 1.
    std::vector<double> rowWeights;
};

/// Where the goal makes some classes count for more, so do their rows and their probabilities.
Evidence evidenceOf(const MemberProbabilities& train, const Goal& goal)
{
    const std::vector<int> labels = train.rows.labels();
    const int classes = train.rows.classCount();
    const DecisionRule rule = goal.metric == Metric::F1 ? DecisionRule() : DecisionRule::fit(goal, labels, classes, {});
    Evidence evidence{.likelihoods = Matrix(train.rows.size(), int(train.members.size()))};
    for (int member = 0; member < evidence.likelihoods.cols(); ++member) {
        const Matrix preferred = rule.preferences(train.members[member]);
        for (int row = 0; row < preferred.rows(); ++row)
            evidence.likelihoods(row, member) = preferred(row, labels[row]) + LeastProbability;
    }
    const Matrix classWeights = rule.preferences(Matrix(1, classes, 1));
    for (const int label : labels)
        evidence.rowWeights.push_back(classWeights(0, label));
    const double total = std::reduce(evidence.rowWeights.begin(), evidence.rowWeights.end());
    for (double& weight : evidence.rowWeights)
        weight *= double(labels.size()) / total;
    return evidence;
}

/// One round of expectation-maximisation. `prior` holds each member's pseudo-rows.
std::vector<double> improved(const std::vector<double>& weights, const Evidence& evidence, std::vector<double> prior)
{
    for (int row = 0; row < evidence.likelihoods.rows(); ++row) {
        const std::span<const float> likelihoods = evidence.likelihoods.row(row);
        const double share =
            evidence.rowWeights[row] / std::inner_product(weights.begin(), weights.end(), likelihoods.begin(), 0.0);
        for (std::size_t member = 0; member < weights.size(); ++member)
            prior[member] += share * weights[member] * likelihoods[member];
    }
    const double total = std::reduce(prior.begin(), prior.end());
    for (double& weight : prior)
        weight /= total;
    return prior;
}

Combination fitWeights(const MemberProbabilities& train, const CombinerContext& context)
{
    const Evidence evidence = evidenceOf(train, context.goal);
    std::vector<double> weights = cawpeWeights(meritsOf(trainingScoresOf(train, context.goal)), DefaultAlpha);
    std::vector<double> prior = weights;
    for (double& rows : prior)
        rows *= context.params.real("prior");
    for (int round = 0; round < MostRounds; ++round) {
        throwIfStopped(context.stop);
        const std::vector<double> before = std::exchange(weights, improved(weights, evidence, prior));
        if (std::ranges::equal(before, weights, [](double a, double b) { return std::abs(a - b) < SettledChange; }))
            break;
    }
    return WeightedMean{weights};
}

} // namespace

CombinerSpec fittedWeightsCombiner()
{
    return {"cawpe-fit",
            tr("CAWPE, fitted weights"),
            tr("The weights under which the training rows are most likely, drawn toward CAWPE's where rows are few."),
            {Param::real("prior", tr("Pull toward CAWPE"), 5, 0, 1e6,
                         tr("CAWPE's weights count as much as this many training rows."))},
            fitWeights};
}

} // namespace cawpe
