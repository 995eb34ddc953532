#pragma once

#include "core/learners/learner.h"

namespace cawpe {

class ModelReader;

LearnerSpec additiveSpec();
ModelPtr readTermModel(ModelReader& in, const Dataset& data);

} // namespace cawpe
