#pragma once

#include "core/data/table.h"
#include "core/evaluation/fitted_ensemble.h"

#include <functional>

namespace cawpe {

/// Takes the text a piece at a time, since it may be too long to hold at once.
using TextSink = std::function<void(const QString&)>;

/// The predicted class, then one probability a class, then each row's line and cells if `rows` is given.
void writePredictionsCsv(const QStringList& classes, const EnsembleAnswers& answers, const Table* rows,
                         const TextSink& sink);
/// Replaces `path` with writePredictionsCsv's text.
void savePredictions(const QString& path, const QStringList& classes, const EnsembleAnswers& answers,
                     const Table& rows);
/// Each case's line, split, actual and predicted class, and probabilities, in the order of the file's rows.
void saveHeldOutPredictions(const QString& path, const Outcome& outcome);

} // namespace cawpe
