#pragma once

#include "core/study/analysis/comparison.h"

namespace cawpe {

// Each takes the pairs of testAgainstControl(), and gives a row to each.

/// Mean gains with their intervals, coloured where Holm's p is significant.
Chart controlGainsChart(const ScoreTable& table, const std::vector<PairTest>& pairs);
/// The Bayesian test's probabilities, as stacked bars. The pairs come from withEquivalence().
Chart equivalenceChart(const ScoreTable& table, const std::vector<PairTest>& pairs);

} // namespace cawpe
