#pragma once

#include "core/evaluation/scores.h"
#include "core/explore/view.h"
#include "core/support/text_table.h"

namespace cawpe {

/// One of the few numbers that sum up a result.
struct Headline {
    QString label;
    QString value;
    QString detail;
    QString explanation;
};

/// The ensemble, the best member, the rows fixed and broken, the commonest class, and the pinned result if any.
std::vector<Headline> headlines(const View& view);
/// The name, accuracy, its interval, and the other metrics.
QStringList scoreRow(const QString& name, const Scores& scores, const std::optional<Interval>& accuracy);
/// The members, then the ensemble.
TextTable scoreTable(const View& view);
QStringList scoreTableTips();
Pinned pinResult(const View& view);
/// What to say once the user has chosen alpha or members by their test scores. It gives the honest counterpart.
QString flatteryNote(const View& view);
/// "846 rows, 18 features, 4 classes".
QString dataSummary(const Dataset& data);

} // namespace cawpe
