#pragma once

#include "core/learners/learner.h"

namespace cawpe {

std::vector<LearnerSpec> ensembleLearners();

} // namespace cawpe
