#pragma once

#include "core/data/rows.h"

namespace cawpe {

/// True if the rows where a feature is blank have other shares of the classes than the rest, by a G-test at the 5%
/// level. The level is divided among the `tests` features that are asked about.
bool blanksFollowClass(const Rows& rows, int feature, int tests);

} // namespace cawpe
