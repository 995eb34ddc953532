#pragma once

#include "core/learners/series/measure.h"

namespace cawpe {

/// Both searches are exact, and ties go to the first row.

/// Each query's nearest row of `train`. With `othersOnly` the queries are `train` itself, and none finds itself.
std::vector<int> nearestRows(const ElasticMeasure& measure, MatrixView train, MatrixView queries, bool othersOnly,
                             const std::stop_token& stop);

/// For each setting, each row's nearest other row. It keeps two floats for each pair of at least two series.
std::vector<std::vector<int>> nearestOthers(std::span<const ElasticMeasure> settings, MatrixView series,
                                            const std::stop_token& stop);

} // namespace cawpe
