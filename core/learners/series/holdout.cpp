#include "core/learners/series/holdout.h"

#include "core/data/sampling.h"

namespace cawpe {

std::vector<int> foldsOf(const std::vector<int>& labels, int folds, Seed seed)
{
    const Dataset data{.classes = QStringList(std::ranges::max(labels) + 1), .labels = labels};
    return stratifiedFolds(Rows(data), folds, seed);
}

Holdout holdoutOf(const std::vector<int>& labels, int tree, Seed seed)
{
    const std::vector<int> folds = foldsOf(labels, HoldoutFolds, seed.named("holdout").child(tree / HoldoutFolds));
    return {positionsOutsideFold(folds, tree % HoldoutFolds), positionsInFold(folds, tree % HoldoutFolds)};
}

std::vector<int> pickLabels(const std::vector<int>& labels, std::span<const int> rows)
{
    std::vector<int> picked(rows.size());
    std::ranges::transform(rows, picked.begin(), [&](int row) { return labels[row]; });
    return picked;
}

void addToPickedRows(Matrix& sums, std::span<const int> rows, MatrixView votes)
{
    for (int i = 0; i < votes.rows(); ++i)
        std::ranges::transform(sums.row(rows[i]), votes.row(i), sums.row(rows[i]).begin(), std::plus());
}

} // namespace cawpe
