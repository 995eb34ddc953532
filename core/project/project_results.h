#pragma once

#include "core/project/project.h"

namespace cawpe {

/// The ticked members' predictions. Any that the project does not hold are fitted on the calling thread.
/// Throws InputError if there is nothing to fit, or no data to fit it on.
PredictionSet predictionsOf(const Project& project);

} // namespace cawpe
