#include "core/learners/series/series_learners.h"

#include "core/learners/series/elastic_learners.h"
#include "core/learners/series/holdout.h"
#include "core/learners/storage/model_reader.h"
#include "core/support/text.h"

#include <map>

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

SeriesModelPtr readSeriesKind(ModelReader& in, SeriesShape shape)
{
    static const std::map<std::string_view, decltype(&readSeriesKind)> kinds{
        {"boss", readBoss},           {"elastic", readElastic}, {"minirocket", readMiniRocket},
        {"quant", readQuant},         {"rise", readRise},       {"shapelet-transform", readShapeletTransform},
        {"tsf", readTimeSeriesForest}};
    const auto found = kinds.find(in.bytes());
    ModelReader::require(found != kinds.end());
    return found->second(in, shape);
}

Param holdoutTreesParam(int initial)
{
    return Param::integer("trees", tr("Trees"), initial, HoldoutFolds, 10000, tr("More is steadier but slower."));
}

} // namespace cawpe
