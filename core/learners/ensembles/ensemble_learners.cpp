#include "core/learners/ensembles/ensemble_learners.h"

#include "core/learners/additive/additive_learner.h"
#include "core/learners/trees/binned_column.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostMembers = 10000;

} // namespace

std::vector<LearnerSpec> ensembleLearners()
{
    return {randomForestSpec(),      rotationForestSpec(), extraTreesSpec(),       randomCommitteeSpec(),
            baggingSpec(),           randomSubspaceSpec(), daggingSpec(),          adaBoostSpec(),
            multiBoostSpec(),        logitBoostSpec(),     gradientBoostingSpec(), baggedBoostingSpec(),
            generatedFeaturesSpec(), additiveSpec(),       xgboostSpec(),          featureSelectionSpec()};
}

Param baseParam(const QString& initial)
{
    return Param::learner("base", tr("Base learner"), initial, tr("The learner that each member is a fit of."));
}

Param sizeParam(int initial)
{
    return Param::integer("size", tr("Members"), initial, 1, MostMembers, tr("How many models are averaged."));
}

Param treeCountParam(int initial)
{
    return Param::integer("trees", tr("Trees"), initial, 1, MostMembers, tr("More is steadier but slower."));
}

Param roundsParam(int initial)
{
    return Param::integer("rounds", tr("Rounds"), initial, 1, MostMembers,
                          tr("More rounds fit the training rows more closely."));
}

Param rateParam(double initial)
{
    return Param::real("rate", tr("Learning rate"), initial, 1e-6, 1,
                       tr("The share of each tree's correction that is kept. Lower rates need more rounds."));
}

Param penaltyParam(double initial)
{
    return Param::real("penalty", tr("Leaf penalty"), initial, 0, 1e6,
                       tr("Shrinks the values of leaves that hold few rows."));
}

Param rowShareParam(double initial)
{
    return Param::real("rows", tr("Row share"), initial, 0.01, 1, tr("The random share of the rows that a tree sees."));
}

Param columnShareParam(double initial)
{
    return Param::real("columns", tr("Feature share"), initial, 0.01, 1,
                       tr("The random share of the features that a tree sees."));
}

Param binsParam(int initial)
{
    return Param::integer(
        "bins", tr("Bins"), initial, 2, MostBins,
        tr("A feature's values fall into at most so many groups, which splits keep whole. Fewer is quicker."));
}

} // namespace cawpe
