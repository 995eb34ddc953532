#pragma once

#include "core/study/analysis/comparison.h"

namespace cawpe {

/// As journals print it: "0.032" or "< 0.001". It takes more digits rather than be rounded to the level of 0.05.
QString printedP(double p);

TextTable ranksTable(const ScoreTable& table, const Comparison& comparison);
/// With the Bayesian test's three probabilities, if the pairs have them.
TextTable pairsTable(const ScoreTable& table, const std::vector<PairTest>& pairs);

/// What Friedman's test says, and on how many datasets.
QString friedmanText(const ScoreTable& table, const Comparison& comparison);
/// Which test made the cliques, and what it found. `joined` is what their members share: "a bar".
QString cliquesText(const ScoreTable& table, const Comparison& comparison, const QString& joined);
/// A sentence if there are too few datasets for any of so many pairs to differ significantly, else nothing.
QString tooFewDatasetsText(const ScoreTable& table, std::size_t pairs);
/// "+0.52 points (95% interval +0.20 to +0.84)".
QString gainText(const Measure& measure, const Interval& gain);
/// The Bayesian test's three probabilities in a sentence, or nothing if the pair has none.
QString equivalenceText(const ScoreTable& table, const PairTest& test);

/// Which classifier ranks first, and from which others it differs significantly.
QString ranksFinding(const ScoreTable& table);
/// All that the tests say of the first column against the second.
QString pairFinding(const ScoreTable& table);
/// Which classifiers differ significantly from the control.
QString controlFinding(const ScoreTable& table, int control);

} // namespace cawpe
