#pragma once

#include "core/project/project_codec.h"

namespace cawpe {

/// Throws InputError unless every size and index in the project agrees with the rest.
void checkProject(const StoredProject& project);

} // namespace cawpe
