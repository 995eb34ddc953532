#pragma once

#include "core/combiners/combiner.h"

namespace cawpe {

/// Stacking (Wolpert 1992) with logistic regression as the final learner.
CombinerSpec logisticStacker();

} // namespace cawpe
