#pragma once

#include "core/support/matrix.h"

namespace cawpe {

/// Each member's predicted class for each row.
using Votes = std::vector<std::vector<int>>;

/// Members x members: the share of rows on which two members predict differently.
Matrix pairwiseDisagreement(const Votes& votes);
/// The mean over distinct pairs. 0 for one member.
double meanDisagreement(const Matrix& pairwise);
/// The mean over rows of the entropy of the members' votes, in bits.
double voteEntropy(const Votes& votes, int classes);

/// Krogh and Vedelsby's (1995) identity under Brier loss: ensemble = members - ambiguity.
struct Ambiguity {
    double members = 0;
    double ambiguity = 0;
    double ensemble = 0;
};

/// Means over the rows. The weights sum to 1.
Ambiguity decomposeAmbiguity(std::span<const MatrixView> members, std::span<const double> weights,
                             std::span<const int> labels);

} // namespace cawpe
