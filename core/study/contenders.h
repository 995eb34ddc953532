#pragma once

#include "core/study/analysis.h"

namespace cawpe {

/// Fills in the analysis's contenders, ensembles and subsets from its line-up.
void enlistContenders(Analysis& analysis, const Study& study);

/// Contenders that are ranked against each other.
struct Group {
    /// Unique, and fit for a file's name.
    QString id;
    QString title;
    std::vector<int> contenders;
    /// Shorter names, where the title says the rest. Or none.
    QStringList names;

    ScoreTable table(const Analysis& analysis, Metric metric) const;
};

/// What the study sets out to compare. Each has at least two contenders.
std::vector<Group> mainGroups(const Analysis& analysis);
/// Votes or probabilities, under alpha 0, 1 and the study's.
Group ablationGroup(const Analysis& analysis, int ensemble);
Group tunedAlphaGroup(const Analysis& analysis, int ensemble);
/// Each ensemble under the study's first combiner, then the members.
std::vector<int> headlineContenders(const Analysis& analysis);
/// Each ensemble under every combiner that was scored, then the members.
std::vector<int> namedContenders(const Analysis& analysis);

} // namespace cawpe
