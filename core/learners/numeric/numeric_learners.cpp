#include "core/learners/numeric/numeric_learners.h"

namespace cawpe {

std::vector<LearnerSpec> numericLearners()
{
    std::vector<LearnerSpec> all{logisticSpec(), knnSpec()};
    for (const auto& family : {svmSpecs(), perceptronSpecs(), {reluNetSpec()}})
        all.insert(all.end(), family.begin(), family.end());
    return all;
}

} // namespace cawpe
