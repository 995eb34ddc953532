#pragma once

#include "core/learners/trees/class_tree.h"
#include "core/learners/trees/tree_learner.h"

namespace cawpe {

/// How many features a node tries when no number is given.
enum class FeatureRule { All, Logarithm, SquareRoot };

/// Grows one unpruned ClassTree.
class CartLearner final : public TreeLearner {
public:
    explicit CartLearner(const ClassTreeOptions& options, FeatureRule rule = FeatureRule::All)
        : m_options(options), m_rule(rule)
    {
    }

    ModelPtr grow(const RankedRows& data, std::vector<WeightedRow> cases, Seed seed,
                  const std::stop_token& stop) const override;
    Cost growingCost(const Shape& shape) const override;

private:
    int featuresTried(int features) const;

    ClassTreeOptions m_options;
    FeatureRule m_rule;
};

/// The settings that trees share, under the keys "criterion", "depth" and "leaf".
Param criterionParam(Criterion initial);
Param depthParam(int initial, int least = 0, int most = 10000);
Param leafSizeParam(int initial);
/// Reads those three.
ClassTreeOptions treeOptions(const Params& params);
/// Under the key "leaves".
Param leafCountParam();

} // namespace cawpe
