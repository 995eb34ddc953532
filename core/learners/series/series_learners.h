#pragma once

#include "core/learners/series/series_learner.h"

namespace cawpe {

std::vector<LearnerSpec> seriesLearners();

LearnerSpec shapeletTransformSpec();
LearnerSpec bossSpec();
LearnerSpec timeSeriesForestSpec();
LearnerSpec riseSpec();
LearnerSpec miniRocketSpec();
LearnerSpec quantSpec();

/// The setting "trees" of a forest whose trees each leave out a tenth of the rows.
Param holdoutTreesParam(int initial);

} // namespace cawpe
