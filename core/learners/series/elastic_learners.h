#pragma once

#include "core/learners/series/measure.h"
#include "core/learners/series/series_learner.h"

namespace cawpe {

LearnerSpec dtwSpec();
LearnerSpec elasticEnsembleSpec();

/// The measure that the learner `dtw` chooses with its default settings. `train` has at least two rows.
ElasticMeasure tuneDtw(const SeriesSet& train, Seed seed, const std::stop_token& stop);

} // namespace cawpe
