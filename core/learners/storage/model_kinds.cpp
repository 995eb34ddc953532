#include "core/learners/storage/model_kinds.h"

#include "core/learners/additive/additive_learner.h"
#include "core/learners/category_coder.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/series/series_learners.h"
#include "core/learners/trees/tree_learners.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <map>

namespace cawpe {
namespace {

template <typename Read>
Read find(const std::map<std::string_view, Read>& kinds, std::string_view name)
{
    const auto found = kinds.find(name);
    if (found == kinds.end())
        throw InputError(tr("A stored model is of an unknown kind. It is damaged, or a later version made it."));
    return found->second;
}

} // namespace

// Files hold these names. A kind whose bytes change takes a new name, and the old one keeps its reader.

ReadModel modelKind(std::string_view name)
{
    static const std::map<std::string_view, ReadModel> kinds{
        {"additive-trees", readTreeSum},
        {"binary-tree", readClassTree},
        {"boosted-vote", readBoostedVote},
        {"c45", readC45},
        {"coded-categories", readCodedModel},
        {"committee", readCommittee},
        {"numeric", readNumericModel},
        {"series", readSeriesModel},
        {"subspace", readSubspaceModel},
        {"additive-tables", readTermModel},
        {"generated-features", readGeneratedModel},
    };
    return find(kinds, name);
}

ReadEncoded encodedKind(std::string_view name)
{
    static const std::map<std::string_view, ReadEncoded> kinds{
        {"bagged-net", readBaggedNet},
        {"class-shares", readClassShares},
        {"kernel-ridge", readKernelRidge},
        {"kernel-svm", readKernelSvm},
        {"knn", readKnn},
        {"linear-svm", readLinearSvm},
        {"naive-bayes", readNaiveBayes},
        {"perceptron", readPerceptron},
        {"qda", readQda},
        {"rotation-forest", readRotationForest},
        {"softmax-network", readSoftmaxNetwork},
    };
    return find(kinds, name);
}

} // namespace cawpe
