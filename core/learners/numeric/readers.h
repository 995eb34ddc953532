#pragma once

#include "core/learners/numeric/numeric_learner.h"
#include "core/learners/storage/model_kinds.h"

namespace cawpe {

// The readers of the stored kinds in this folder.

ModelPtr readNumericModel(ModelReader& in, const Dataset& data);

ScorerPtr readClassShares(ModelReader& in, ScorerShape shape);
ScorerPtr readKernelRidge(ModelReader& in, ScorerShape shape);
ScorerPtr readKernelSvm(ModelReader& in, ScorerShape shape);
ScorerPtr readKnn(ModelReader& in, ScorerShape shape);
ScorerPtr readLinearSvm(ModelReader& in, ScorerShape shape);
ScorerPtr readNaiveBayes(ModelReader& in, ScorerShape shape);
ScorerPtr readPerceptron(ModelReader& in, ScorerShape shape);
ScorerPtr readQda(ModelReader& in, ScorerShape shape);
ScorerPtr readSoftmaxNetwork(ModelReader& in, ScorerShape shape);

} // namespace cawpe
