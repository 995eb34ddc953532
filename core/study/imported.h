#pragma once

#include "core/evaluation/prediction_set.h"
#include "core/io/prediction_file.h"

#include <optional>
#include <stop_token>

namespace cawpe {

/// One classifier's two files for one resample.
struct FilePair {
    QString classifier;
    PredictionFile train;
    PredictionFile test;
};

/// The classifiers that have predictions in a results folder.
QStringList classifiersIn(const QString& folder);
QStringList datasetsIn(const QString& classifierFolder);
/// The resamples that have a test file, under tsml's name or tsml-eval's, ascending.
std::vector<int> resamplesIn(const QString& classifierFolder, const QString& dataset);
/// Throws InputError if a file is missing or malformed.
FilePair readFilePair(const QString& classifierFolder, const QString& dataset, int resample);

/// The files of each resample, a pair for each member.
using ResampleFiles = std::vector<std::vector<FilePair>>;

/// A plan over a dataset that has only the files' labels. With the `seed` of the study that wrote them, it has that
/// study's inner folds.
PlanPtr planOfFiles(const QString& dataset, const ResampleFiles& files, std::optional<int> seed = {});
/// Throws InputError unless every file describes the plan's rows.
PredictionSet setOfFiles(const PlanPtr& plan, const ResampleFiles& files);

/// Other tools' predictions as members, and what the user should know of them.
struct Imported {
    PredictionSet set;
    QStringList warnings;
};

/// Every resample that all of `classifiers` have. Throws InputError unless they describe the same rows.
Imported importPredictions(const QString& folder, const QString& dataset, const QStringList& classifiers,
                           const std::stop_token& stop = {});

} // namespace cawpe
