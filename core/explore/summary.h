#pragma once

#include "core/evaluation/attempt.h"
#include "core/explore/result_table.h"
#include "core/explore/view.h"

namespace cawpe {

/// One of the few numbers that sum up a result.
struct Headline {
    QString label;
    QString value;
    QString detail;
    QString explanation;
};

/// The ensemble, the best member, what the ensemble fixes or finds, and the score to beat.
std::vector<Headline> headlines(const View& view);
/// How probabilities become the answer, and where that rule comes from.
QString ruleSentence(const Outcome& outcome);
/// The members, then the ensemble.
TextTable scoreTable(const View& view);
/// The same with what a paper adds, which takes too long for each step of a slider.
TextTable annotatedScoreTable(const View& view);
TextTable detailedScores(const View& view);
/// Each attempt, newest first, and how the present result compares with it.
TextTable attemptTable(const View& view, const Attempts& attempts);
/// How the present result compares with an earlier one, paired row by row.
QString comparisonSentence(const View& view, const std::shared_ptr<const Attempt>& before);
/// What to say once the user has chosen alpha or members by their test scores. It gives the honest counterpart.
QString flatteryNote(const View& view);
/// "846 rows, 18 features, 4 classes".
QString dataSummary(const Dataset& data);

} // namespace cawpe
