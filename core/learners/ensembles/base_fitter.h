#pragma once

#include "core/learners/ensembles/committee.h"
#include "core/learners/trees/tree_learner.h"

#include <optional>

namespace cawpe {

/// Fits an ensemble's base learner many times to the same rows. For a tree, it ranks them once.
class BaseFitter {
public:
    /// Both must outlive this.
    BaseFitter(const Learner& base, const Rows& train, const std::stop_token& stop);

    /// Fits each of so many members to the positions that `draw` gives it.
    std::vector<ModelPtr> fitEach(const RowDraw& draw, int members, Seed seed) const;
    /// The weights sum to 1. A learner other than a tree is fitted to a sample drawn by them.
    ModelPtr fitWeighted(std::span<const double> weights, Seed seed) const;

    /// The cost of `members` fits, each to a `share` of the rows.
    static Cost cost(const Learner& base, const Shape& shape, int members, double share);

private:
    /// `positions` may repeat. A learner that tunes itself gets each row once.
    ModelPtr fitTo(std::span<const int> positions, Seed seed) const;

    const Learner& m_base;
    const TreeLearner* m_tree;
    const Rows& m_train;
    std::stop_token m_stop;
    std::optional<RankedRows> m_ranked;
};

} // namespace cawpe
