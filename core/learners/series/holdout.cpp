#include "core/learners/series/holdout.h"

#include "core/data/sampling.h"

namespace cawpe {

Holdout holdoutOf(const std::vector<int>& labels, int tree, Seed seed)
{
    const std::vector<int> folds =
        stratifiedFolds(labels, HoldoutFolds, seed.named("holdout").child(tree / HoldoutFolds));
    return {positionsOutsideFold(folds, tree % HoldoutFolds), positionsInFold(folds, tree % HoldoutFolds)};
}

std::vector<int> pickLabels(const std::vector<int>& labels, std::span<const int> rows)
{
    std::vector<int> picked(rows.size());
    std::ranges::transform(rows, picked.begin(), [&](int row) { return labels[row]; });
    return picked;
}

} // namespace cawpe
