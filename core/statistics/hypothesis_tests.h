#pragma once

#include <QString>

#include <span>
#include <vector>

namespace cawpe {

/// `a` less `b`, or exactly 0 if only floating-point rounding separates them.
double trueDifference(double a, double b);
/// What Wilcoxon's signed-rank test says of paired values.
struct SignedRankTest {
    double p = 1;
    /// The positive differences have the greater sum of ranks.
    bool leansPositive = false;
};

/// Two-sided, on `a` less `b`. Exact for up to 50 unequal pairs, else normal with no continuity correction.
SignedRankTest wilcoxonTest(std::span<const double> a, std::span<const double> b);
/// Two-sided, by correctedT() over pairs of resamples. NaN for fewer than two pairs.
double pairedTP(std::span<const double> a, std::span<const double> b, double testToTrainRatio);
std::vector<double> holmAdjusted(std::span<const double> p);

/// The ranks within each row of a table, and whether its columns rank alike.
struct FriedmanTest {
    /// ranks[row][column]: the smallest value has rank 1, and ties share their mean rank.
    std::vector<std::vector<double>> ranks;
    std::vector<double> meanRanks;
    /// Corrected for ties.
    double p = 1;
};

/// There is at least one row, and at least two columns.
FriedmanTest friedmanTest(const std::vector<std::vector<double>>& rows);

/// "0.0312", "2.1e-07".
QString pText(double p);

} // namespace cawpe
