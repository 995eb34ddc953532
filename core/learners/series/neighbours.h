#pragma once

#include "core/learners/series/leave_one_out.h"
#include "core/learners/series/measure.h"

namespace cawpe {

// All searches are exact, and ties go to the first row.

/// Each query's nearest row of `train`.
std::vector<int> nearestRows(const ElasticMeasure& measure, MatrixView train, MatrixView queries,
                             const std::stop_token& stop);

/// Each row's nearest among those that may help to predict it, or NoNeighbour.
std::vector<int> nearestOthers(const ElasticMeasure& measure, MatrixView series, const RowFacts& facts,
                               const std::stop_token& stop);

/// The same for each of several settings. It keeps two floats for each pair of series.
std::vector<std::vector<int>> nearestOthers(std::span<const ElasticMeasure> settings, MatrixView series,
                                            const RowFacts& facts, const std::stop_token& stop);

} // namespace cawpe
