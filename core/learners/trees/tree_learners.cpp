#include "core/learners/trees/tree_learners.h"

namespace cawpe {

std::vector<LearnerSpec> treeLearners()
{
    return {c45Spec(), cartSpec(), repTreeSpec(), stumpSpec()};
}

} // namespace cawpe
