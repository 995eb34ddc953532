#include "core/data/splitter.h"

#include "core/data/sampling.h"
#include "core/support/matrix.h"

#include <algorithm>
#include <map>
#include <utility>

namespace cawpe {
namespace {

/// A group with more than this share of a fold is dealt before the others, which can then even the folds out.
constexpr double LargeShareOfFold = 0.25;

/// Which groups have a row among `positions`.
std::vector<bool> groupsAmong(const std::vector<int>& groups, std::span<const int> positions)
{
    std::vector<bool> isAmong(groups.empty() ? 0 : std::ranges::max(groups) + 1);
    for (const int position : positions)
        isAmong[groups[position]] = true;
    return isAmong;
}

/// Deals whole groups into parts of the given shares. Each goes to the part that most lacks its classes.
std::vector<int> dealGroups(std::span<const int> labels, const RowFacts& facts, const std::vector<double>& shares,
                            Seed seed)
{
    std::vector<std::vector<int>> groups = positionsByGroup(facts, int(labels.size()));
    Rng(seed).shuffle(groups);
    const double large = LargeShareOfFold * std::ranges::min(shares) * double(labels.size());
    std::stable_partition(groups.begin(), groups.end(),
                          [&](const std::vector<int>& group) { return double(group.size()) > large; });

    std::vector<double> classSizes(std::ranges::max(labels) + 1);
    for (const int label : labels)
        ++classSizes[label];
    std::vector dealt(shares.size(), std::vector<double>(classSizes.size()));
    std::vector<double> sizes(shares.size());
    std::vector<int> partOf(labels.size());
    const std::vector<int> parts = indices(int(shares.size()));
    for (const std::vector<int>& group : groups) {
        const int part = std::ranges::min(parts, {}, [&](int candidate) {
            double fullness = 0;
            for (const int position : group)
                fullness += dealt[candidate][labels[position]] / classSizes[labels[position]];
            return std::pair(fullness / shares[candidate], sizes[candidate] / shares[candidate]);
        });
        sizes[part] += double(group.size());
        for (const int position : group) {
            ++dealt[part][labels[position]];
            partOf[position] = part;
        }
    }
    return partOf;
}

/// The number of rows at each moment that occurs, earliest first.
std::map<int, int> rowsByMoment(const std::vector<int>& times)
{
    std::map<int, int> counts;
    for (const int time : times)
        ++counts[time];
    return counts;
}

/// Cuts time into blocks of about equal size, never within a moment. The first block is NeverHeldOut.
std::vector<int> dealBlocks(const std::vector<int>& times, int folds)
{
    const std::map<int, int> moments = rowsByMoment(times);
    int momentsLeft = int(moments.size());
    if (momentsLeft == 1)
        return std::vector<int>(times.size());
    int blocksLeft = std::min(folds + 1, momentsLeft);
    double rowsLeft = double(times.size());
    int block = Folds::NeverHeldOut;
    int filled = 0;
    std::map<int, int> blockOf;
    for (const auto& [time, rows] : moments) {
        const bool isFull = filled + rows / 2.0 > rowsLeft / blocksLeft;
        if (filled > 0 && blocksLeft > 1 && (isFull || momentsLeft < blocksLeft)) {
            rowsLeft -= std::exchange(filled, 0);
            --blocksLeft;
            ++block;
        }
        blockOf[time] = block;
        filled += rows;
        --momentsLeft;
    }
    std::vector<int> foldOf(times.size());
    std::ranges::transform(times, foldOf.begin(), [&](int time) { return blockOf[time]; });
    return foldOf;
}

std::vector<int> dealFolds(std::span<const int> labels, const RowFacts& facts, int count, Seed seed)
{
    if (!facts.times.empty())
        return dealBlocks(facts.times, count);
    if (!facts.groups.empty())
        return dealGroups(labels, facts, std::vector(count, 1.0 / count), seed);
    return stratifiedFolds(labels, count, seed);
}

/// The first moment of the latest rows that make about `share` of all. An earlier moment is left, if there is one.
int firstOfLatest(const std::vector<int>& times, double share)
{
    const std::map<int, int> moments = rowsByMoment(times);
    auto first = std::prev(moments.end());
    double taken = first->second;
    while (first != moments.begin() && std::prev(first) != moments.begin() &&
           taken + std::prev(first)->second / 2.0 < share * double(times.size()))
        taken += (--first)->second;
    return first->first;
}

/// 0 for the rows that are held out, and NeverHeldOut for the others.
std::vector<int> dealHoldout(std::span<const int> labels, const RowFacts& facts, double testShare, Seed seed)
{
    std::vector<int> foldOf(labels.size(), Folds::NeverHeldOut);
    if (!facts.times.empty()) {
        const int first = firstOfLatest(facts.times, testShare);
        std::ranges::transform(facts.times, foldOf.begin(),
                               [&](int time) { return time >= first ? 0 : Folds::NeverHeldOut; });
    } else if (!facts.groups.empty()) {
        std::ranges::transform(dealGroups(labels, facts, {1 - testShare, testShare}, seed), foldOf.begin(),
                               [](int part) { return part == 1 ? 0 : Folds::NeverHeldOut; });
    } else {
        // Rounding carries over from class to class, so that the total is right with many small classes too.
        double owed = 0;
        for (const std::vector<int>& rows : shuffledByClass(labels, seed)) {
            owed += testShare * double(rows.size());
            const long taken = std::clamp<long>(std::lround(owed), 0, std::ssize(rows));
            owed -= double(taken);
            for (const int position : std::span(rows).last(taken))
                foldOf[position] = 0;
        }
    }
    return foldOf;
}

} // namespace

RowFacts factsOf(const Rows& rows)
{
    return rows.data().facts.withRows(rows.indices());
}

Folds::Folds(std::span<const int> labels, const RowFacts& facts, int count, Seed seed)
    : Folds(dealFolds(labels, facts, count, seed), facts)
{
}

Folds::Folds(std::vector<int> foldOf, const RowFacts& facts)
    : m_foldOf(std::move(foldOf)), m_count(m_foldOf.empty() ? 0 : std::ranges::max(m_foldOf) + 1),
      m_isOrdered(!facts.times.empty()), m_groups(m_isOrdered ? facts.groups : std::vector<int>())
{
}

std::vector<int> Folds::train(int fold) const
{
    if (!m_isOrdered)
        return indicesWhere(m_foldOf.size(), [&](int i) { return m_foldOf[i] != fold; });
    if (m_groups.empty())
        return indicesWhere(m_foldOf.size(), [&](int i) { return m_foldOf[i] < fold; });
    const std::vector<bool> isTested = groupsAmong(m_groups, test(fold));
    return indicesWhere(m_foldOf.size(), [&](int i) { return m_foldOf[i] < fold && !isTested[m_groups[i]]; });
}

std::vector<int> Folds::test(int fold) const
{
    return indicesWhere(m_foldOf.size(), [&](int i) { return m_foldOf[i] == fold; });
}

std::vector<int> Folds::heldOut() const
{
    return indicesWhere(m_foldOf.size(), [&](int i) { return m_foldOf[i] != NeverHeldOut; });
}

Partition holdOut(std::span<const int> labels, const RowFacts& facts, double testShare, Seed seed)
{
    const Folds folds(dealHoldout(labels, facts, testShare, seed), facts);
    return {.train = folds.train(0), .test = folds.test(0)};
}

std::vector<int> outOfBag(const RowFacts& facts, int size, std::span<const int> bag)
{
    const std::vector<int> groups = facts.groups.empty() ? indices(size) : facts.groups;
    const std::vector<bool> isInBag = groupsAmong(groups, bag);
    int latest = -1;
    if (!facts.times.empty()) {
        for (const int position : bag)
            latest = std::max(latest, facts.times[position]);
    }
    return indicesWhere(size,
                        [&](int i) { return !isInBag[groups[i]] && (facts.times.empty() || facts.times[i] > latest); });
}

std::vector<std::vector<int>> positionsByGroup(const RowFacts& facts, int size)
{
    std::vector<std::vector<int>> members;
    std::vector<int> placeOf(facts.groups.empty() ? size : std::ranges::max(facts.groups) + 1, -1);
    for (int i = 0; i < size; ++i) {
        int& place = placeOf[facts.groups.empty() ? i : facts.groups[i]];
        if (place < 0) {
            place = int(members.size());
            members.emplace_back();
        }
        members[place].push_back(i);
    }
    return members;
}

} // namespace cawpe
