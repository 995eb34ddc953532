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
    /// Another tool may write no training file. The classifier can then compete, but cannot be combined.
    bool hasTrain = true;
    /// The files have tsml-java's names. That tool draws other resamples than tsml-eval.
    bool isFromJava = false;
};

/// The classifiers that have predictions in a results folder.
QStringList classifiersIn(const QString& folder);
QStringList datasetsIn(const QString& classifierFolder);
/// The resamples that have a test file, under tsml's name or tsml-eval's, ascending.
std::vector<int> resamplesIn(const QString& classifierFolder, const QString& dataset);
/// Throws InputError if the test file is missing, or either is malformed.
FilePair readFilePair(const QString& classifierFolder, const QString& dataset, int resample);

/// The files of each resample, a pair for each member.
using ResampleFiles = std::vector<std::vector<FilePair>>;

/// A plan over a dataset that has only the files' labels. With the `seed` of the study that wrote them, it has that
/// study's inner folds.
PlanPtr planOfFiles(const QString& dataset, const ResampleFiles& files, std::optional<int> seed = {});
/// The pair that tells most about a resample's rows. The others are checked against it.
const FilePair& referenceOf(const std::vector<FilePair>& pairs);
/// `pair` with its classes in the plan's order. Throws InputError unless it is known to describe the rows of the split,
/// which `reference` stands for if the plan has no data.
FilePair matchedToSplit(FilePair pair, const Plan& plan, int split, const FilePair& reference);
/// One classifier's predictions from its matched pair for each of the plan's splits. Without training files only
/// their test probabilities may be used.
PredictionsPtr predictionsOfFiles(const Plan& plan, std::span<const FilePair> pairs);
/// Matches every pair.
PredictionSet setOfFiles(const PlanPtr& plan, const ResampleFiles& files);

/// Other tools' predictions as members, and what the user should know of them.
struct Imported {
    PredictionSet set;
    QStringList warnings;
};

/// Every resample that all of `classifiers` have and that is known to be one split. Throws InputError if there is none,
/// or if some files plainly describe different rows.
Imported importPredictions(const QString& folder, const QString& dataset, const QStringList& classifiers,
                           const std::stop_token& stop = {});

} // namespace cawpe
