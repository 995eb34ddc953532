#pragma once

#include "core/statistics/intervals.h"
#include "core/study/score_table.h"

#include <span>

namespace cawpe {

/// `a` less `b`, or exactly 0 if only floating-point rounding separates them.
double trueDifference(double a, double b);
/// The two-sided signed-rank test. Exact for up to 25 unequal pairs, else normal with no continuity correction.
double wilcoxonP(std::span<const double> a, std::span<const double> b);
/// The two-sided paired t-test. NaN for fewer than two pairs.
double pairedTP(std::span<const double> a, std::span<const double> b);
std::vector<double> holmAdjusted(std::span<const double> p);
double median(std::vector<double> values);
/// "0.0312", "2.1e-07".
QString pText(double p);

struct FittedLine {
    double intercept;
    double slope;
    double rSquared;
};

/// By least squares. Flat if `x` does not vary.
FittedLine fitLine(std::span<const double> x, std::span<const double> y);

/// The datasets on which a first classifier is better than a second, worse, and level.
struct WinLoss {
    int wins = 0;
    int losses = 0;
    int ties = 0;

    void add(double gain) { ++(gain > 0 ? wins : gain < 0 ? losses : ties); }
    /// "12 wins, 3 losses, 1 tie".
    QString text() const;
};

/// How much better column `a` is than column `b` on each dataset.
std::vector<double> gains(const ScoreTable& table, int a, int b);
WinLoss winLossOf(std::span<const double> gains);

struct PairTest {
    int a;
    int b;
    WinLoss record;
    double p;
    double pHolm;
};

/// Friedman's test, then Wilcoxon's on every pair with Holm's correction.
struct Comparison {
    /// ranks[dataset][column]: 1 is best, and ties share their mean rank.
    std::vector<std::vector<double>> ranks;
    std::vector<double> meanRanks;
    /// The columns, best first.
    std::vector<int> order;
    double friedmanP = 1;
    /// Every pair with a < b.
    std::vector<PairTest> pairs;
    /// The longest runs of `order` in which no pair differs.
    std::vector<std::vector<int>> cliques;

    /// With `a` first, whichever is the lower column.
    PairTest pair(int a, int b) const;
};

/// `table` is complete, and has at least one dataset and two columns.
Comparison compare(const ScoreTable& table);

} // namespace cawpe
