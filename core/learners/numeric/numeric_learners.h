#pragma once

#include "core/learners/learner.h"

namespace cawpe {

std::vector<LearnerSpec> numericLearners();

LearnerSpec logisticSpec();
std::vector<LearnerSpec> gaussianSpecs();
LearnerSpec knnSpec();
std::vector<LearnerSpec> kernelRidgeSpecs();
std::vector<LearnerSpec> svmSpecs();
std::vector<LearnerSpec> perceptronSpecs();
LearnerSpec reluNetSpec();
LearnerSpec baggedNetSpec();

} // namespace cawpe
