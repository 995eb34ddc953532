#pragma once

#include "core/study/analysis/comparison.h"

namespace cawpe {

/// Past this, these charts cannot be read, and give a message instead.
inline constexpr int MostClassifiersToDraw = 30;

Chart criticalDifferenceChart(const ScoreTable& table, const Comparison& comparison);
/// Holm's p-values above the diagonal, wins and losses below it.
Chart pairMatrixChart(const ScoreTable& table, const Comparison& comparison);
Chart rankHistogramChart(const ScoreTable& table, const Comparison& comparison);

} // namespace cawpe
