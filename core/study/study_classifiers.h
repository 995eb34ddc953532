#pragma once

#include "core/study/study.h"

namespace cawpe {

/// A learner that the study runs, or a classifier that another tool has run.
struct StudyMember {
    /// The last part of `folder`.
    QString id;
    QString name;
    /// Has no id if the member is imported.
    Recipe recipe;
    /// Holds Predictions/DATASET.
    QString folder;

    bool isImported() const { return recipe.id.isEmpty(); }
    /// Its place in the palette, which is the same in every study.
    int colour() const;
};

/// Some of a study's members, by their places in its list.
struct StudyEnsemble {
    QString name;
    std::vector<int> members;
};

/// A study's classifiers, checked, with presets spelled out and each member listed once.
struct StudyClassifiers {
    std::vector<StudyMember> members;
    std::vector<StudyEnsemble> ensembles;
    /// The members that the study names outside its ensembles.
    std::vector<int> rivals;
    std::vector<Recipe> combiners;

    int memberCount() const { return int(members.size()); }
};

/// The recipes of a preset's members. Any other text stands for itself. Throws InputError for a preset's bad setting.
QStringList spelledOut(const QString& text);

/// What the window calls an ensemble that is named after a preset, once it has other members than the preset's.
QString nameAfterEditing(const EnsembleEntry& ensemble);

/// A study that names no ensemble gets one of all its members. Throws InputError for a bad recipe or a name used twice.
StudyClassifiers classifiersOf(const Study& study);

} // namespace cawpe
