#pragma once

#include "core/learners/learner.h"

namespace cawpe {

struct BagOptions {
    int size;
    /// The size of each member's sample, as a share of the training rows.
    double share = 1;
    bool withReplacement = true;
    /// Out-of-bag predictions stand in for the inner cross-validation.
    bool estimatesItself = false;
};

/// Fits a Committee, each member to its own sample of the rows.
class BaggingLearner final : public Learner {
public:
    /// Throws InputError if it is to estimate itself but would leave no row out of a bag.
    BaggingLearner(LearnerPtr base, const BagOptions& options);

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override;
    Cost cost(const Shape& shape) const override;
    bool estimatesItself() const override { return m_options.estimatesItself; }

private:
    LearnerPtr m_base;
    BagOptions m_options;
};

/// Under the key "oob".
Param outOfBagParam();

} // namespace cawpe
