#pragma once

#include "core/combiners/combiner.h"

namespace cawpe {

/// The weighted mean whose weights make the training rows most likely, shrunk toward CAWPE's.
CombinerSpec fittedWeightsCombiner();

} // namespace cawpe
