#pragma once

#include "core/support/matrix.h"

#include <QString>

#include <cmath>

namespace cawpe {

enum class Part { Train, Test };

/// The first three lines of a tsml or tsml-eval prediction file.
struct PredictionHeader {
    QString dataset;
    QString classifier;
    Part part = Part::Test;
    int resample = 0;
    /// Line 2, whole.
    QString parameters;
    /// To fit the final model and predict with it. NaN if unknown.
    double fitSeconds = NAN;
    /// To make the held-out predictions of the training rows. NaN if unknown.
    double estimateSeconds = NAN;
};

/// One classifier's predictions for one part of one resample.
struct PredictionFile {
    PredictionHeader header;
    std::vector<int> labels;
    Matrix probabilities;
    /// Each case's row in the dataset, from 0. Empty unless every case is described as "row N".
    std::vector<int> rows;
};

/// What the start of a file tells, without reading its cases.
struct PredictionGlance {
    enum class Kind {
        Unusable, ///< Absent, or cut short.
        Foreign,  ///< Written by another tool.
        Whole,
    };

    Kind kind = Kind::Unusable;
    PredictionHeader header;
};

/// Throws InputError with the file, line and cause.
PredictionFile readPredictionFile(const QString& path);
PredictionGlance glanceAtPredictionFile(const QString& path);
/// Atomically, and so that every probability reads back exactly.
void writePredictionFile(const QString& path, const PredictionFile& file);

/// CLASSIFIER/Predictions/DATASET.
QString predictionFolder(const QString& classifierFolder, const QString& dataset);
/// "trainResample0.csv".
QString predictionFileName(Part part, int resample);

} // namespace cawpe
