#pragma once

#include "core/learners/series/measure.h"
#include "core/learners/series/series_learner.h"

namespace cawpe {

LearnerSpec dtwSpec();
LearnerSpec elasticEnsembleSpec();

/// The window that the learner `dtw` chooses with its default settings, in points.
int chosenBand(const SeriesSet& train, Seed seed, const std::stop_token& stop);

} // namespace cawpe
