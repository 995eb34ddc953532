#include "core/data/sampling.h"

#include <algorithm>

namespace cawpe {
namespace {

std::vector<int> positionsWhere(std::span<const int> foldOf, int fold, bool inside)
{
    std::vector<int> positions;
    for (int i = 0; i < std::ssize(foldOf); ++i) {
        if ((foldOf[i] == fold) == inside)
            positions.push_back(i);
    }
    return positions;
}

} // namespace

std::vector<std::vector<int>> shuffledByClass(const Rows& rows, Seed seed)
{
    std::vector<std::vector<int>> groups(rows.classCount());
    for (int i = 0; i < rows.size(); ++i)
        groups[rows.label(i)].push_back(i);
    Rng rng(seed);
    for (std::vector<int>& group : groups)
        rng.shuffle(group);
    return groups;
}

std::vector<int> stratifiedFolds(const Rows& rows, int folds, Seed seed)
{
    std::vector<int> foldOf(rows.size());
    int dealt = 0;
    for (const std::vector<int>& group : shuffledByClass(rows, seed)) {
        for (const int position : group)
            foldOf[position] = dealt++ % folds;
    }
    return foldOf;
}

std::vector<int> positionsInFold(std::span<const int> foldOf, int fold)
{
    return positionsWhere(foldOf, fold, true);
}

std::vector<int> positionsOutsideFold(std::span<const int> foldOf, int fold)
{
    return positionsWhere(foldOf, fold, false);
}

std::vector<int> stratifiedSample(const Rows& rows, int size, Seed seed)
{
    std::vector<int> sample;
    for (const std::vector<int>& group : shuffledByClass(rows, seed)) {
        const auto share = std::lround(double(group.size()) * size / std::max(1, rows.size()));
        sample.insert(sample.end(), group.begin(),
                      group.begin() + std::min<long>(std::max(share, 1L), std::ssize(group)));
    }
    std::ranges::sort(sample);
    return sample;
}

} // namespace cawpe
