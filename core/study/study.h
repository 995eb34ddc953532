#pragma once

#include "core/evaluation/options/run_options.h"
#include "core/statistics/equivalence.h"

#include <QStringList>

namespace cawpe {

inline constexpr auto StudySuffix = ".study";
inline constexpr int MostSubsets = 1000;
inline constexpr int MostInASubset = 100;

/// A data file, or a folder of them.
struct DatasetEntry {
    QString path;
    /// The rest may be empty. A file called NAME_TRAIN finds its own test file.
    QString test;
    QString name;
    /// Some of studyOptions(), in place of the study's. An empty list sets one back to its default.
    OptionValues options;

    bool operator==(const DatasetEntry&) const = default;
};

/// An ensemble as a study file names it.
struct EnsembleEntry {
    QString name;
    /// Recipes, presets, and names of imported classifiers.
    QStringList members;

    bool operator==(const EnsembleEntry&) const = default;
};

/// A study file's content. Its paths are absolute here, and relative to the file where it is saved.
struct Study {
    QString title;
    std::vector<DatasetEntry> datasets;
    /// The names of datasets to skip.
    QStringList except;
    /// Recipes and presets that compete alone, whether or not an ensemble has them too.
    QStringList members;
    /// The folders of classifiers that another tool has run.
    QStringList imported;
    std::vector<EnsembleEntry> ensembles;
    /// The first stands for each ensemble.
    QStringList combiners{"cawpe"};
    double alpha = DefaultAlpha;
    /// Differences in a score up to this size count as practically none.
    double rope = DefaultRope;
    int resamples = 30;
    int seed = 0;
    /// How many random subsets of the members to try, and their size.
    int subsets = 20;
    int subsetSize = 5;
    QString results;
    /// Some of studyOptions(), for every dataset.
    OptionValues options;

    bool operator==(const Study&) const = default;
};

/// Throws InputError with the file and the cause.
Study loadStudy(const QString& path);
void saveStudy(const Study& study, const QString& path);

QStringList bundledStudyNames();
/// A study that ships with the product. Its relative paths start at `folder`.
Study bundledStudy(const QString& name, const QString& folder);

} // namespace cawpe
