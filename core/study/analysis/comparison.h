#pragma once

#include "core/statistics/equivalence.h"
#include "core/statistics/hypothesis_tests.h"
#include "core/statistics/intervals.h"
#include "core/study/analysis/score_table.h"

#include <span>

namespace cawpe {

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

/// What the tests say of two columns of a table.
struct PairTest {
    int a;
    int b;
    WinLoss record;
    double p;
    double pHolm;
    /// The side to which Wilcoxon's test leans, which need not be that of the mean gain.
    bool favoursFirst;
    /// The mean gain of `a` over `b`, with Student's interval over the datasets.
    Interval gain;
    /// See withEquivalence().
    std::optional<Equivalence> equivalence;
};

/// Each other column against `control`, with Holm's correction over those pairs alone. The largest gain
/// comes first.
std::vector<PairTest> testAgainstControl(const ScoreTable& table, int control);
/// Adds the Bayesian signed-rank test, which is slower than the rest, if the table's measure has a rope.
std::vector<PairTest> withEquivalence(std::vector<PairTest> pairs, const ScoreTable& table);
/// With fewer datasets, not even a clean sweep is significant after Holm's correction over so many pairs.
int fewestDatasetsToDiffer(std::size_t pairs);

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
    /// The longest runs of `order` in which no pair differs significantly. One holds all unless ranksDiffer().
    std::vector<std::vector<int>> cliques;

    bool ranksDiffer() const { return friedmanP <= SignificanceLevel; }
    /// With `a` first, whichever is the lower column.
    PairTest pair(int a, int b) const;
    std::vector<int> cliquesHolding(int column) const;
    /// Every pair, in the order of the ranks and with the better ranked first.
    std::vector<PairTest> rankedPairs() const;
};

/// `table` is complete, and has at least one dataset and two columns.
Comparison compare(const ScoreTable& table);

} // namespace cawpe
