#pragma once

#include "core/evaluation/plan.h"
#include "core/metrics/metrics.h"
#include "core/statistics/intervals.h"

namespace cawpe {

/// Scores a cases x classes matrix: pooled under cross-validation, a mean over resamples. NaN if undefined.
double score(const Plan& plan, Metric metric, MatrixView cases);
/// The accuracy's 95% interval: Wilson's, or the corrected t over several resamples.
Interval accuracyInterval(const Plan& plan, std::span<const int> decided);
/// `a` less `b` on the same cases, with its 95% interval and two-sided p-value.
Difference accuracyDifference(const Plan& plan, std::span<const int> a, std::span<const int> b);
/// The same for any metric. AUC has no per-row value, so its interval comes from the splits, and one split gives none.
Difference scoreDifference(const Plan& plan, Metric metric, MatrixView a, MatrixView b);
/// The accuracy of always answering the training rows' commonest class.
double commonestClassAccuracy(const Plan& plan);
using Scores = std::array<double, AllMetrics.size()>;
Scores scoresOf(const Plan& plan, MatrixView cases);

} // namespace cawpe
