#pragma once

#include "core/learners/learner.h"

namespace cawpe {

std::vector<LearnerSpec> numericLearners();

} // namespace cawpe
