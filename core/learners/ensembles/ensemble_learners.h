#pragma once

#include "core/learners/learner.h"
#include "core/learners/storage/model_kinds.h"

namespace cawpe {

std::vector<LearnerSpec> ensembleLearners();

LearnerSpec randomForestSpec();
LearnerSpec rotationForestSpec();
LearnerSpec extraTreesSpec();
LearnerSpec randomCommitteeSpec();
LearnerSpec baggingSpec();
LearnerSpec randomSubspaceSpec();
LearnerSpec daggingSpec();
LearnerSpec adaBoostSpec();
LearnerSpec multiBoostSpec();
LearnerSpec logitBoostSpec();
LearnerSpec gradientBoostingSpec();
LearnerSpec baggedBoostingSpec();
LearnerSpec generatedFeaturesSpec();
LearnerSpec xgboostSpec();
LearnerSpec featureSelectionSpec();

/// A model that takes all of the features, and passes these, ascending, to the learner's own.
ModelPtr fitOnFeatures(const Learner& learner, const Rows& train, std::vector<int> features, Seed seed,
                       const std::stop_token& stop);

// The readers of stored models.
ModelPtr readTreeSum(ModelReader& in, const Dataset& data);
ModelPtr readBoostedVote(ModelReader& in, const Dataset& data);
ModelPtr readCommittee(ModelReader& in, const Dataset& data);
ModelPtr readGeneratedModel(ModelReader& in, const Dataset& data);
ModelPtr readSubspaceModel(ModelReader& in, const Dataset& data);
std::unique_ptr<const EncodedModel> readRotationForest(ModelReader& in, EncodedShape shape);

// The settings that several ensembles share.
Param baseParam(const QString& initial);
Param sizeParam(int initial);
Param treeCountParam(int initial);
Param roundsParam(int initial);
Param rateParam(double initial);
Param penaltyParam(double initial);
Param rowShareParam(double initial);
Param columnShareParam(double initial);
Param binsParam(int initial);

} // namespace cawpe
