#pragma once

#include "core/learners/learner.h"

namespace cawpe {

std::vector<LearnerSpec> treeLearners();

LearnerSpec c45Spec();
LearnerSpec cartSpec();
LearnerSpec stumpSpec();
LearnerSpec repTreeSpec();

} // namespace cawpe
