#pragma once

#include "core/combiners/combiner.h"

namespace cawpe {

/// The stackers that fit one regression a class (Ting and Witten 1999; Džeroski and Ženko 2004).
CombinerSpec linearStacker();
CombinerSpec extendedLinearStacker();
CombinerSpec modelTreeStacker();

} // namespace cawpe
