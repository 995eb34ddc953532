#pragma once

#include "core/learners/category_coder.h"
#include "core/learners/trees/ranked_rows.h"

namespace cawpe {

/// The cost of making RankedRows, with room for the sorted copy that C4.5 keeps while it grows.
inline Cost rankingCost(const Shape& shape)
{
    const double cells = shape.rows * shape.features;
    return {1.5e-9 * cells * std::log2(shape.rows + 1), 20 * cells + 100 * shape.rows};
}

/// The size of one table of probabilities, which is most of a tree's memory where classes are many.
inline double probabilityBytes(const Shape& shape)
{
    return sizeof(float) * shape.rows * shape.classes;
}

/// How much longer each step of growing takes once the columns outgrow the processor's caches.
inline double cacheSlowing(const Shape& shape)
{
    return std::clamp(std::cbrt(shape.rows / 5000), 1.0, 3.0);
}

/// A learner of one tree. An ensemble of them ranks its rows once and hands each tree its own weighted cases.
class TreeLearner : public Learner {
public:
    /// A weight of 1 stands for one row.
    virtual ModelPtr grow(const RankedRows& data, std::vector<WeightedRow> cases, Seed seed,
                          const std::stop_token& stop) const = 0;
    /// The time of grow(), and the size of the tree.
    virtual Cost growingCost(const Shape& shape) const = 0;

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const final
    {
        return fitWithCodedCategories(train, seed, stop, [&](const Rows& coded) {
            const RankedRows data(coded, stop);
            return grow(data, data.cases(), seed, stop);
        });
    }

    Cost cost(const Shape& shape) const final
    {
        const Cost ranking = rankingCost(shape);
        const Cost growing = growingCost(shape);
        return {ranking.seconds + growing.seconds, ranking.bytes + growing.bytes + probabilityBytes(shape)};
    }
};

} // namespace cawpe
