#include "core/learners/numeric/numeric_learners.h"

namespace cawpe {

std::vector<LearnerSpec> numericLearners()
{
    return {};
}

} // namespace cawpe
