#pragma once

#include "core/data/prepare.h"
#include "core/explore/figures/chart_list.h"

namespace cawpe {

std::vector<ChartSpec> splitCharts();
/// The splits that are worth offering for a table: by each column of labels or whole numbers, and by each time.
std::vector<SplitChoice> splitChoices(const Prepared& prepared);
/// The goal's score on the first split, without some of its test rows, which ascend. NaN if none is left.
double scoreWithout(const Outcome& outcome, const std::vector<int>& rows);
/// "Without the 12 test rows that repeat training, accuracy is 71.0%."
QString scoreWithoutSentence(const Outcome& outcome, const std::vector<int>& rows);
/// The goal's score if every row were dealt alone. It fits every member again, and throws Pending meanwhile.
double randomSplitScore(const View& view, std::uint64_t seed);

} // namespace cawpe
