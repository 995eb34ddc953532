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

/// The reader of every stored model of series.
ModelPtr readSeriesModel(ModelReader& in, const Dataset& data);
/// Reads the name of a SeriesModel's kind, and calls that kind's reader, which is one of those below.
SeriesModelPtr readSeriesKind(ModelReader& in, SeriesShape shape);
SeriesModelPtr readElastic(ModelReader& in, SeriesShape shape);
SeriesModelPtr readShapeletTransform(ModelReader& in, SeriesShape shape);
SeriesModelPtr readBoss(ModelReader& in, SeriesShape shape);
SeriesModelPtr readTimeSeriesForest(ModelReader& in, SeriesShape shape);
SeriesModelPtr readRise(ModelReader& in, SeriesShape shape);
SeriesModelPtr readMiniRocket(ModelReader& in, SeriesShape shape);
SeriesModelPtr readQuant(ModelReader& in, SeriesShape shape);

/// The setting "trees" of a forest whose trees each leave out a tenth of the rows.
Param holdoutTreesParam(int initial);

} // namespace cawpe
