#pragma once

#include "core/learners/learner.h"

namespace cawpe {

/// Lets a program that links the core name its own learner in recipes. Call it before anything else uses learners.
/// Throws InputError if the id is taken.
void addLearner(LearnerSpec spec);

} // namespace cawpe
