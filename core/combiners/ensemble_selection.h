#pragma once

#include "core/combiners/combiner.h"

namespace cawpe {

/// Bagged forward selection with replacement (Caruana et al. 2004).
CombinerSpec ensembleSelectionCombiner();

} // namespace cawpe
