#include "core/learners/series/series_learners.h"

#include "core/learners/series/elastic_learners.h"
#include "core/learners/series/holdout.h"
#include "core/support/text.h"

namespace cawpe {

std::vector<LearnerSpec> seriesLearners()
{
    return {dtwSpec(),
            elasticEnsembleSpec(),
            shapeletTransformSpec(),
            bossSpec(),
            timeSeriesForestSpec(),
            riseSpec(),
            miniRocketSpec(),
            quantSpec()};
}

Param holdoutTreesParam(int initial)
{
    return Param::integer("trees", tr("Trees"), initial, HoldoutFolds, 10000, tr("More is steadier but slower."));
}

} // namespace cawpe
