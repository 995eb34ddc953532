#include "core/learners/trees/cart.h"

#include "core/learners/trees/tree_learners.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

Criterion criterionOf(const Params& params)
{
    return params.text("criterion") == "gini" ? Criterion::Gini : Criterion::Entropy;
}

class StumpLearner final : public TreeLearner {
public:
    explicit StumpLearner(const Params& params)
        : m_criterion(criterionOf(params)), m_isClasswise(params.isOn("classwise"))
    {
    }

    ModelPtr grow(const RankedRows& data, std::vector<WeightedRow> cases, Seed seed,
                  const std::stop_token& stop) const override
    {
        std::vector<bool> isPresent(data.classCount);
        for (const WeightedRow& item : cases)
            isPresent[item.label] = true;
        return treeFor(int(std::ranges::count(isPresent, true))).grow(data, std::move(cases), seed, stop);
    }

    Cost growingCost(const Shape& shape) const override { return treeFor(int(shape.classes)).growingCost(shape); }

private:
    CartLearner treeFor(int classes) const
    {
        return CartLearner({m_criterion, {.leaves = m_isClasswise ? std::max(2, classes) : 2}});
    }

    Criterion m_criterion;
    bool m_isClasswise;
};

} // namespace

ModelPtr CartLearner::grow(const RankedRows& data, std::vector<WeightedRow> cases, Seed seed,
                           const std::stop_token& stop) const
{
    ClassTreeOptions options = m_options;
    options.features = featuresTried(data.featureCount());
    return std::make_shared<const ClassTree>(ClassTree::grow(data, std::move(cases), options, seed, stop));
}

Cost CartLearner::growingCost(const Shape& shape) const
{
    double levels = std::log2(shape.rows + 1);
    if (m_options.limits.depth > 0)
        levels = std::min<double>(levels, m_options.limits.depth);
    if (m_options.limits.leaves > 0)
        levels = std::min(levels, std::log2(m_options.limits.leaves));
    // The more classes there are, the fewer rows share a pure leaf.
    const double leafShare = std::min(1.0, (m_options.randomCuts ? 0.5 : 0.25) * std::log2(shape.classes + 1));
    const double leaves = std::min(std::exp2(levels), leafShare * shape.rows);
    const double perVisit = (4e-9 + 1e-9 * std::log2(shape.classes)) * cacheSlowing(shape);
    return {2e-6 + perVisit * shape.rows * levels * (featuresTried(int(shape.features)) + 2), 200 + 32 * leaves};
}

int CartLearner::featuresTried(int features) const
{
    if (m_options.features > 0)
        return std::min(m_options.features, features);
    if (m_rule == FeatureRule::All)
        return features;
    return m_rule == FeatureRule::Logarithm ? int(std::log2(features + 1)) + 1 : int(std::sqrt(features));
}

Param criterionParam(Criterion initial)
{
    return Param::choice("criterion", tr("Impurity"),
                         initial == Criterion::Gini ? QStringList{"gini", "entropy"} : QStringList{"entropy", "gini"},
                         tr("The measure of mixed classes that each split reduces."));
}

Param depthParam(int initial, int least, int most)
{
    return Param::integer("depth", tr("Greatest depth"), initial, least, most,
                          least == 0 ? tr("Lower it for noisy labels. 0 sets no limit.")
                                     : tr("Deeper trees capture more interactions between features, and more noise."));
}

Param leafSizeParam(int initial)
{
    return Param::integer("leaf", tr("Rows in a leaf"), initial, 1, 100000,
                          tr("No split leaves fewer rows than this on either side."));
}

Param leafCountParam()
{
    return Param::integer("leaves", tr("Most leaves"), 0, 0, 100000,
                          tr("With a limit, the most useful splits are made first. 0 sets no limit."));
}

ClassTreeOptions treeOptions(const Params& params)
{
    return {criterionOf(params), {.depth = params.integer("depth")}, params.integer("leaf")};
}

LearnerSpec cartSpec()
{
    return {"cart",
            tr("CART"),
            tr("Trees"),
            tr("An unpruned binary tree, which splits until its leaves are pure or it meets a limit."),
            {criterionParam(Criterion::Gini), depthParam(0), leafCountParam(), leafSizeParam(1)},
            [](const Params& params) {
                ClassTreeOptions options = treeOptions(params);
                options.limits.leaves = params.integer("leaves");
                return std::make_shared<const CartLearner>(options);
            }};
}

LearnerSpec stumpSpec()
{
    return {"stump",
            tr("Stump"),
            tr("Trees"),
            tr("A tree with one split: too weak alone, but the usual member of a boosted ensemble."),
            {criterionParam(Criterion::Gini),
             Param::toggle("classwise", tr("A leaf for each class"), false,
                           tr("With more than two classes, split on until there are as many leaves as classes."))},
            construct<StumpLearner>};
}

} // namespace cawpe
