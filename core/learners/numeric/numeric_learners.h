#pragma once

#include "core/learners/learner.h"

namespace cawpe {

std::vector<LearnerSpec> numericLearners();

LearnerSpec logisticSpec();
LearnerSpec naiveBayesSpec();
LearnerSpec qdaSpec();
LearnerSpec knnSpec();
std::vector<LearnerSpec> svmSpecs();
std::vector<LearnerSpec> perceptronSpecs();
LearnerSpec reluNetSpec();

} // namespace cawpe
