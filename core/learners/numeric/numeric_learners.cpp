#include "core/learners/numeric/numeric_learners.h"

namespace cawpe {

std::vector<LearnerSpec> numericLearners()
{
    std::vector<LearnerSpec> all{logisticSpec()};
    for (const auto& family : {gaussianSpecs(),
                               {knnSpec()},
                               kernelRidgeSpecs(),
                               svmSpecs(),
                               perceptronSpecs(),
                               {reluNetSpec(), baggedNetSpec()}})
        all.insert(all.end(), family.begin(), family.end());
    return all;
}

} // namespace cawpe
