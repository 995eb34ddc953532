#include "core/learners/series/holdout.h"

namespace cawpe {

Partition holdoutOf(const SeriesSet& train, int tree, Seed seed)
{
    // Folds in time would keep most trees from the latest rows, and rows with times are judged by inner folds anyway.
    const Folds folds(train.labels, {.groups = train.facts.groups}, HoldoutFolds,
                      seed.named("holdout").child(tree / HoldoutFolds));
    return {.train = folds.train(tree % folds.count()), .test = folds.test(tree % folds.count())};
}

std::vector<int> pickLabels(const std::vector<int>& labels, std::span<const int> rows)
{
    std::vector<int> picked(rows.size());
    std::ranges::transform(rows, picked.begin(), [&](int row) { return labels[row]; });
    return picked;
}

} // namespace cawpe
