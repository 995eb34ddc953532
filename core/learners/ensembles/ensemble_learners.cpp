#include "core/learners/ensembles/ensemble_learners.h"

#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostMembers = 10000;

} // namespace

std::vector<LearnerSpec> ensembleLearners()
{
    return {randomForestSpec(), extraTreesSpec(), randomCommitteeSpec(), baggingSpec(),         randomSubspaceSpec(),
            adaBoostSpec(),     multiBoostSpec(), logitBoostSpec(),      gradientBoostingSpec()};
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

} // namespace cawpe
