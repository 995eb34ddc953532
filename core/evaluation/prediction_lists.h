#pragma once

#include "core/data/table.h"
#include "core/evaluation/fitted_ensemble.h"
#include "core/io/list_file.h"

namespace cawpe {

// A list refers to what it was made from, which must outlive it.

/// The predicted class, then one probability a class, then each row's line and cells if `rows` is given.
List newRowsList(const QStringList& classes, const EnsembleAnswers& answers, const Table* rows);

/// Each case's line, split, actual and predicted class and probabilities, in the order of the file's rows. The columns
/// that were not learned from, such as identifiers, follow. `source` and `test` are the tables that were read, if any.
List heldOutList(const Outcome& outcome, const Table* source, const Table* test);

} // namespace cawpe
