#pragma once

#include "core/learners/learner.h"

namespace cawpe {

std::vector<LearnerSpec> treeLearners();

} // namespace cawpe
