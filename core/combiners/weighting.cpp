#include "core/combiners/weighting.h"

#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {

std::vector<double> cawpeWeights(std::span<const double> merits, double alpha)
{
    if (!(alpha >= 0))
        throw InputError(fill(tr("Alpha must be 0 or more, not %1."), alpha));
    const auto best = std::ranges::max_element(merits);
    std::vector<double> weights(merits.size());
    if (std::isinf(alpha)) {
        weights[best - merits.begin()] = 1;
        return weights;
    }
    // Relative to the best, so that no alpha can make every weight underflow.
    std::ranges::transform(merits, weights.begin(),
                           [&](double a) { return *best > 0 ? std::pow(a / *best, alpha) : 1; });
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights)
        weight /= sum;
    return weights;
}

Matrix blend(std::span<const MatrixView> members, std::span<const double> weights, VoteKind voteKind,
             std::span<const DecisionRule> rules)
{
    const int classes = members.front().cols();
    Matrix blended(members.front().rows(), classes);
    // Summed in double, a cache-sized block at a time. Rounding to float then makes tied classes exactly equal.
    const int blockRows = std::max(1, 2048 / classes);
    std::vector<double> sums;
    for (int first = 0; first < blended.rows(); first += blockRows) {
        const int rows = std::min(blockRows, blended.rows() - first);
        sums.assign(std::size_t(rows) * classes, 0);
        for (std::size_t j = 0; j < members.size(); ++j) {
            const MatrixView block = members[j].slice(first, rows);
            const double weight = weights[j];
            if (voteKind == VoteKind::Votes) {
                const DecisionRule rule = rules.empty() ? DecisionRule() : rules[j];
                for (int row = 0; row < rows; ++row)
                    sums[row * classes + rule.decide(block.row(row))] += weight;
            } else {
                for (std::size_t i = 0; i < sums.size(); ++i)
                    sums[i] += weight * block.data()[i];
            }
        }
        std::ranges::transform(sums, blended.row(first).data(), [](double sum) { return float(sum); });
    }
    return blended;
}

std::vector<TrainingScore> trainingScoresOf(const MemberProbabilities& predicted, const Goal& goal)
{
    const std::vector<int> labels = predicted.rows.labels();
    std::vector<TrainingScore> scores;
    for (const MatrixView member : predicted.members)
        scores.push_back(TrainingScore::of(goal, labels, member));
    return scores;
}

std::vector<int> strongestFirst(const std::vector<double>& merits)
{
    std::vector<int> order = indices(int(merits.size()));
    std::ranges::stable_sort(order, std::greater(), [&](int position) { return merits[position]; });
    return order;
}

} // namespace cawpe
