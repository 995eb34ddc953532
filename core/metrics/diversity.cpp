#include "core/metrics/diversity.h"

#include "core/metrics/metrics.h"

#include <cmath>
#include <utility>

namespace cawpe {

Matrix pairwiseDisagreement(const Votes& votes)
{
    const int members = int(votes.size());
    Matrix shares(members, members);
    for (int a = 0; a < members; ++a) {
        for (int b = 0; b < a; ++b)
            shares(a, b) = shares(b, a) = float(1 - accuracy(votes[a], votes[b]));
    }
    return shares;
}

double meanDisagreement(const Matrix& pairwise)
{
    const int pairs = pairwise.rows() * (pairwise.rows() - 1);
    return std::accumulate(pairwise.values().begin(), pairwise.values().end(), 0.0) / std::max(1, pairs);
}

double voteEntropy(const Votes& votes, int classes)
{
    std::vector<int> tally(classes);
    double sum = 0;
    for (std::size_t row = 0; row < votes.front().size(); ++row) {
        for (const std::vector<int>& member : votes)
            ++tally[member[row]];
        for (const std::vector<int>& member : votes) {
            const double share = std::exchange(tally[member[row]], 0) / double(votes.size());
            sum -= share > 0 ? share * std::log2(share) : 0;
        }
    }
    return sum / double(votes.front().size());
}

Ambiguity decomposeAmbiguity(std::span<const MatrixView> members, std::span<const double> weights,
                             std::span<const int> labels)
{
    Ambiguity sums;
    for (int row = 0; row < std::ssize(labels); ++row) {
        for (int label = 0; label < members.front().cols(); ++label) {
            const double truth = labels[row] == label ? 1 : 0;
            double blended = 0;
            for (std::size_t j = 0; j < members.size(); ++j)
                blended += weights[j] * members[j](row, label);
            sums.ensemble += (blended - truth) * (blended - truth);
            for (std::size_t j = 0; j < members.size(); ++j) {
                const double p = members[j](row, label);
                sums.members += weights[j] * (p - truth) * (p - truth);
                sums.ambiguity += weights[j] * (p - blended) * (p - blended);
            }
        }
    }
    const auto rows = double(labels.size());
    return {sums.members / rows, sums.ambiguity / rows, sums.ensemble / rows};
}

} // namespace cawpe
