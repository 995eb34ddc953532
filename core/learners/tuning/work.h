#pragma once

#include "core/support/recipe.h"

namespace cawpe {

/// How the settings that a recipe names scale the work of a fit. Only the ratio between two recipes of one learner
/// means anything. It spends a search's budget, so unlike Learner::cost() it is part of the method, and is not
/// recalibrated to a machine.
double relativeWork(const Recipe& recipe);

} // namespace cawpe
