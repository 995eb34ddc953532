#pragma once

#include "core/learners/numeric/numeric_learner.h"
#include "core/learners/storage/model_kinds.h"

namespace cawpe {

// The readers of the stored kinds in this folder.

ModelPtr readNumericModel(ModelReader& in, const Dataset& data);

EncodedModelPtr readBaggedNet(ModelReader& in, EncodedShape shape);
EncodedModelPtr readClassShares(ModelReader& in, EncodedShape shape);
EncodedModelPtr readKernelRidge(ModelReader& in, EncodedShape shape);
EncodedModelPtr readKernelSvm(ModelReader& in, EncodedShape shape);
EncodedModelPtr readKnn(ModelReader& in, EncodedShape shape);
EncodedModelPtr readLinearSvm(ModelReader& in, EncodedShape shape);
EncodedModelPtr readNaiveBayes(ModelReader& in, EncodedShape shape);
EncodedModelPtr readPerceptron(ModelReader& in, EncodedShape shape);
EncodedModelPtr readQda(ModelReader& in, EncodedShape shape);
EncodedModelPtr readSoftmaxNetwork(ModelReader& in, EncodedShape shape);

} // namespace cawpe
