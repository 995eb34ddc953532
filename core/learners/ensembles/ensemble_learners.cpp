#include "core/learners/ensembles/ensemble_learners.h"

namespace cawpe {

std::vector<LearnerSpec> ensembleLearners()
{
    return {};
}

} // namespace cawpe
