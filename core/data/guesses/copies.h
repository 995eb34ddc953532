#pragma once

#include "core/data/dataset.h"

namespace cawpe {

/// The rows that repeat an earlier row in every feature and the class, ascending.
std::vector<int> duplicateRows(const Dataset& data);
/// The sets of rows with equal features, if chance does not explain them. Chance also leaves rows that differ in just
/// one feature, and they agree on the class about as often as the equal ones do.
std::vector<std::vector<int>> findCopies(const Dataset& data);
/// The rows of `fresh` that repeat one of `known` in every feature and the class, unless chance explains so many.
std::vector<int> repeatedRows(const Dataset& known, const Dataset& fresh);

} // namespace cawpe
