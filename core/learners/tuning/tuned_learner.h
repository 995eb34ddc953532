#pragma once

#include "core/learners/learner.h"
#include "core/learners/tuning/grid.h"

namespace cawpe {

/// Chooses another learner's settings inside its training rows, and then fits that learner on all of them.
class TunedLearner final : public Learner {
public:
    using GridMaker = std::function<Grid(const Shape&)>;

    static std::vector<Param> params(int budget);

    TunedLearner(GridMaker makeGrid, const Params& params);

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override;
    Cost cost(const Shape& shape) const override;
    bool estimatesItself() const override { return !m_nested; }
    bool tunesItself() const override { return true; }

private:
    GridMaker m_makeGrid;
    bool m_full;
    int m_budget;
    int m_mostRows;
    bool m_nested;
};

} // namespace cawpe
