#pragma once

#include "core/study/analysis/analysis.h"

namespace cawpe {

/// Fills in the analysis's classifiers, ensembles and subsets from those that the study declares.
void listClassifiers(Analysis& analysis, const Study& study);

/// Classifiers that are ranked against each other.
struct RankedSet {
    /// Unique, and fit for a file's name.
    QString id;
    QString title;
    std::vector<int> classifiers;
    /// Shorter names, where the title says the rest. Or none.
    QStringList names;

    ScoreTable table(const Analysis& analysis, Metric metric) const;
    /// With one more classifier, unless it is there already.
    RankedSet including(int classifier) const;
};

// From here on, only classifiers that have scores are listed.

/// What the study sets out to compare. Each has at least two classifiers.
std::vector<RankedSet> mainSets(const Analysis& analysis);
/// The places of the ensembles among the declared ones.
std::vector<int> scoredEnsembles(const Analysis& analysis);
/// Votes or probabilities, under alpha 0, 1 and the study's.
RankedSet ablationSet(const Analysis& analysis, int ensemble);
RankedSet tunedAlphaSet(const Analysis& analysis, int ensemble);
/// Each ensemble under the study's first combiner, then the members.
std::vector<int> headlineClassifiers(const Analysis& analysis);
/// Each ensemble under every combiner that was scored, then the members.
std::vector<int> namedClassifiers(const Analysis& analysis);
/// The one of those with this name. Throws InputError if there is none.
int classifierNamed(const Analysis& analysis, const QString& name);
/// A set of the user's choice.
RankedSet chosenSet(const Analysis& analysis, const QStringList& names);

} // namespace cawpe
