#pragma once

#include "core/data/dataset.h"
#include "core/data/table.h"

namespace cawpe {

/// Names the features that all but give the class away on their own, by their values or by being blank.
std::vector<Notice> findGiveAways(const Dataset& data);

} // namespace cawpe
