#pragma once

#include "core/learners/learner.h"
#include "core/learners/trees/ranked_rows.h"

namespace cawpe {

/// A learner of one tree. An ensemble of them ranks its rows once and hands each tree its own weighted cases.
class TreeLearner : public Learner {
public:
    /// A weight of 1 stands for one row.
    virtual ModelPtr grow(const RankedRows& data, std::vector<Case> cases, Seed seed,
                          const std::stop_token& stop) const = 0;

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const final
    {
        const RankedRows data(train, stop);
        return grow(data, data.cases(), seed, stop);
    }
};

} // namespace cawpe
