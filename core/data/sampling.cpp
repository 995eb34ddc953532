#include "core/data/sampling.h"

#include <algorithm>

namespace cawpe {

std::vector<std::vector<int>> shuffledByClass(std::span<const int> labels, Seed seed)
{
    std::vector<std::vector<int>> groups(labels.empty() ? 0 : std::ranges::max(labels) + 1);
    for (int i = 0; i < std::ssize(labels); ++i)
        groups[labels[i]].push_back(i);
    Rng rng(seed);
    for (std::vector<int>& group : groups)
        rng.shuffle(group);
    return groups;
}

std::vector<int> stratifiedFolds(std::span<const int> labels, int folds, Seed seed)
{
    std::vector<int> foldOf(labels.size());
    int dealt = 0;
    for (const std::vector<int>& group : shuffledByClass(labels, seed)) {
        for (const int position : group)
            foldOf[position] = dealt++ % folds;
    }
    return foldOf;
}

std::vector<int> stratifiedSample(const Rows& rows, int size, Seed seed)
{
    std::vector<int> sample;
    for (const std::vector<int>& group : shuffledByClass(rows.labels(), seed)) {
        const auto share = std::lround(double(group.size()) * size / std::max(1, rows.size()));
        sample.insert(sample.end(), group.begin(),
                      group.begin() + std::min<long>(std::max(share, 1L), std::ssize(group)));
    }
    std::ranges::sort(sample);
    return sample;
}

} // namespace cawpe
