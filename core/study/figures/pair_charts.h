#pragma once

#include "core/study/analysis/score_table.h"
#include "core/study/study_datasets.h"

namespace cawpe {

/// Two classifiers on the same datasets. In its charts, a dataset's mark has its row in `table` as key.
struct PairComparison {
    /// Has two columns. Gains are the first's over the second's.
    ScoreTable table;
    /// By dataset. None for a table read from a file.
    std::vector<DatasetTraits> traits;
};

Chart scatterChart(const PairComparison& pair);
/// Marked by a paired t-test on each dataset, if the table has resamples.
Chart orderedGainsChart(const PairComparison& pair);
Chart gainBySizeChart(const PairComparison& pair);
TextTable gainBySizeTable(const PairComparison& pair);
Chart gainByTraitsChart(const PairComparison& pair);

/// A difference, with the p-value of a test on it.
struct TestedGain {
    QString tip;
    double gain;
    /// NaN if there is no test.
    double p;
};

/// Bars from the largest gain to the largest loss, coloured where significant. Keys index `gains`.
Chart testedGainsChart(const std::vector<TestedGain>& gains, const QString& xTitle, const Axis& y);
/// For marks placed at the base-10 logarithms of values from `least` to `most`.
Axis logAxis(const QString& title, double least, double most);

} // namespace cawpe
