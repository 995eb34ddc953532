#pragma once

#include "core/charts/report.h"
#include "core/study/analysis/ranked_sets.h"
#include "core/study/figures/pair_charts.h"

namespace cawpe {

// Each page of the window shows one of these short reports, and the written reports are made of them.

/// The critical-difference diagram, the matrix of pairs and the rank histograms.
Report ranksReport(const ScoreTable& table);
/// Every other column against the one called `control`. Throws InputError if there is none of that name.
Report controlReport(const ScoreTable& table, const QString& control);
/// The scatter and the ordered gains, then, if the datasets' traits are known, the gains by size and by trait.
Report pairReport(const PairComparison& pair);
PairComparison pairComparisonOf(const Analysis& analysis, int first, int second, Metric metric);
PairComparison pairComparisonOf(const ScoreTable& table, int first, int second);
/// Sensitivity to alpha, tuned alpha and the ablation.
Report alphaReport(const Analysis& analysis, int ensemble, Metric metric);
/// Those, and the random subsets.
Report weightingReport(const Analysis& analysis, int ensemble, Metric metric);
/// The score of each ensemble and member on each dataset.
Report scoresReport(const Analysis& analysis, Metric metric);
/// The means, score against time, and timing.
Report summaryReport(const Analysis& analysis, Metric metric);

Report::Figure subsetsFigure(const Analysis& analysis, Metric metric);
Report::Figure timeFigure(const Analysis& analysis, Metric metric);
Report::Table meansBlock(const Analysis& analysis);
Report::Table timingBlock(const Analysis& analysis);
/// The ranks, or the comparison with the control if one is named, under a paragraph of what the tests find.
Report comparisonPage(const ScoreTable& table, const QString& control);
/// pairReport() under such a paragraph.
Report pairPage(const PairComparison& pair);
/// Adds the blocks of `part`, with `prefix` before their ids.
void append(Report& report, Report part, const QString& prefix = {});

} // namespace cawpe
