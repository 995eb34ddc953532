#include "core/learners/ensembles/bagging.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/trees/cart.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

std::vector<Param> forestParams(int trees, Criterion criterion, const QStringList& rules, std::vector<Param> more)
{
    more.insert(more.begin(),
                {treeCountParam(trees),
                 Param::integer("features", tr("Features at a node"), 0, 0, 1000000,
                                tr("How many random features each split chooses from. 0 follows the rule.")),
                 Param::choice("rule", tr("Rule for features"), rules,
                               tr("Of m features, \"log\" tries log2(m + 1) + 1 and \"sqrt\" the square root of m.")),
                 criterionParam(criterion), depthParam(0), leafSizeParam(1)});
    return more;
}

LearnerPtr forest(const Params& params, bool randomCuts, bool bootstraps, bool estimatesItself)
{
    ClassTreeOptions options = treeOptions(params);
    options.features = params.integer("features");
    options.randomCuts = randomCuts;
    const FeatureRule rule = params.text("rule") == "log" ? FeatureRule::Logarithm : FeatureRule::SquareRoot;
    return std::make_shared<const BaggingLearner>(std::make_shared<const CartLearner>(options, rule),
                                                  BagOptions{params.integer("trees"), 1, bootstraps, estimatesItself});
}

} // namespace

LearnerSpec randomForestSpec()
{
    return {"random-forest",
            tr("Random forest"),
            tr("Forests and bagging"),
            tr("Averages deep trees, each grown on a bootstrap sample with a few random features at each split."),
            forestParams(500, Criterion::Entropy, {"log", "sqrt"}, {outOfBagParam()}),
            [](const Params& params) { return forest(params, false, true, params.isOn("oob")); }};
}

LearnerSpec extraTreesSpec()
{
    const Param bootstrap = Param::toggle("bootstrap", tr("Bootstrap samples"), false,
                                          tr("Grow each tree on a sample drawn with replacement, not on all rows."));
    return {"extra-trees",
            tr("Extra trees"),
            tr("Forests and bagging"),
            tr("A forest whose thresholds are drawn at random, which gives smoother boundaries."),
            forestParams(200, Criterion::Gini, {"sqrt", "log"}, {bootstrap, outOfBagParam()}),
            [](const Params& params) { return forest(params, true, params.isOn("bootstrap"), params.isOn("oob")); }};
}

LearnerSpec randomCommitteeSpec()
{
    return {"random-committee",
            tr("Random committee"),
            tr("Forests and bagging"),
            tr("Averages the trees of a random forest, but grows each on all of the rows."),
            forestParams(10, Criterion::Entropy, {"log", "sqrt"}, {}),
            [](const Params& params) { return forest(params, false, false, false); }};
}

} // namespace cawpe
