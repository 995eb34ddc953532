#pragma once

#include "core/charts/report.h"
#include "core/study/analysis/ranked_sets.h"
#include "core/study/figures/pair_charts.h"

namespace cawpe {

// A page of the window shows one of the short reports. The two long ones are made of them.

/// The critical-difference diagram, the matrix of pairs and the rank histograms.
Report ranksReport(const ScoreTable& table);
/// The scatter and the ordered gains, then, if the datasets' traits are known, the gains by size and by trait.
Report pairReport(const PairComparison& pair);
PairComparison pairComparisonOf(const Analysis& analysis, int first, int second, Metric metric);
PairComparison pairComparisonOf(const ScoreTable& table, int first, int second);
/// Sensitivity to alpha, tuned alpha, the ablation, and the random subsets.
Report weightingReport(const Analysis& analysis, int ensemble, Metric metric);
/// The summary, score against time, and timing.
Report summaryReport(const Analysis& analysis, Metric metric);
/// Adds the blocks of `part`, with `prefix` before their ids.
void append(Report& report, Report part, const QString& prefix = {});

Report studyReport(const Analysis& analysis, const Study& study, const std::vector<Metric>& metrics);
Report tableReport(const ScoreTable& table);

} // namespace cawpe
