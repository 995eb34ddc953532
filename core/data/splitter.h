#pragma once

#include "core/data/rows.h"
#include "core/support/random.h"

namespace cawpe {

/// The facts of some rows, by position. Their groups and times keep the dataset's numbers, so some may be unused.
RowFacts factsOf(const Rows& rows);

/// The folds of a cross-validation. Every fold that is drawn anywhere comes from here, so that all respect RowFacts.
/// Rows without facts are dealt at random, class by class. Groups are dealt whole. Rows with times are cut into one
/// block more than there are folds, and each later block is a fold that trains on the blocks before it.
class Folds {
public:
    /// The fold of the earliest block, which only ever trains.
    static constexpr int NeverHeldOut = -1;

    Folds() = default;
    /// There are fewer than `count` folds if there are too few rows, groups or moments. If there is only one of those,
    /// the only fold has nothing to train on.
    Folds(std::span<const int> labels, const RowFacts& facts, int count, Seed seed);
    Folds(const Rows& rows, int count, Seed seed) : Folds(rows.labels(), factsOf(rows), count, seed) {}
    /// Folds that were dealt already.
    Folds(std::vector<int> foldOf, const RowFacts& facts);

    int count() const { return m_count; }
    /// Each position's fold, or NeverHeldOut.
    const std::vector<int>& foldOf() const { return m_foldOf; }
    /// Ascending positions.
    std::vector<int> train(int fold) const;
    std::vector<int> test(int fold) const;
    /// The positions that some fold tests. Only these have held-out predictions to be scored.
    std::vector<int> heldOut() const;

private:
    std::vector<int> m_foldOf;
    int m_count = 0;
    bool m_isOrdered = false;
    /// Kept only for ordered folds, where a group may lie in several blocks.
    std::vector<int> m_groups;
};

/// One division of rows into those that train and those that test, as ascending positions.
struct Partition {
    std::vector<int> train;
    std::vector<int> test;
};

/// Holds out about `testShare` of each class, or of the groups, or the latest rows. With very few rows, groups or
/// moments, a side may be empty.
Partition holdOut(std::span<const int> labels, const RowFacts& facts, double testShare, Seed seed);

/// For leave-one-out estimates: true if the row at position `from` may help to predict the one at `to`.
inline bool mayPredict(const RowFacts& facts, int from, int to)
{
    return from != to && (facts.groups.empty() || facts.groups[from] != facts.groups[to]) &&
           (facts.times.empty() || facts.times[from] < facts.times[to]);
}

/// For out-of-bag estimates: the ascending positions, of `size`, that every position in `bag` may help to predict.
/// A bag that is drawn row by row leaves few groups out, so draw it from positionsByGroup().
std::vector<int> outOfBag(const RowFacts& facts, int size, std::span<const int> bag);

/// The ascending positions of each group that occurs, in the order of their first rows. Without groups, each of `size`
/// rows is one.
std::vector<std::vector<int>> positionsByGroup(const RowFacts& facts, int size);

} // namespace cawpe
