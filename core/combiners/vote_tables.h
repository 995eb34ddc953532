#pragma once

#include "core/combiners/combiner.h"

namespace cawpe {

/// The two combiners that judge each vote by its member's confusion matrix (Kuncheva and Rodríguez 2014).
CombinerSpec recallCombiner();
CombinerSpec naiveBayesCombiner();

} // namespace cawpe
