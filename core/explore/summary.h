#pragma once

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

/// The ensemble, the best member, what the ensemble fixes or finds, the score to beat, and the pinned result if any.
std::vector<Headline> headlines(const View& view);
/// How probabilities become the answer, and where that rule comes from.
QString ruleSentence(const Outcome& outcome);
/// The members, then the ensemble.
TextTable scoreTable(const View& view);
TextTable detailedScores(const View& view);
Pinned pinResult(const View& view);
/// What to say once the user has chosen alpha or members by their test scores. It gives the honest counterpart.
QString flatteryNote(const View& view);
/// "846 rows, 18 features, 4 classes".
QString dataSummary(const Dataset& data);

} // namespace cawpe
