#pragma once

#include "core/learners/learner.h"

namespace cawpe {

class ModelReader;

std::vector<LearnerSpec> treeLearners();

LearnerSpec c45Spec();
LearnerSpec cartSpec();
LearnerSpec stumpSpec();
LearnerSpec repTreeSpec();

// The readers of stored models.
ModelPtr readC45(ModelReader& in, const Dataset& data);
ModelPtr readClassTree(ModelReader& in, const Dataset& data);

} // namespace cawpe
