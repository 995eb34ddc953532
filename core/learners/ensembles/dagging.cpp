#include "core/data/splitter.h"
#include "core/learners/ensembles/base_fitter.h"
#include "core/learners/ensembles/committee.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/registry.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

class DaggingLearner final : public Learner {
public:
    explicit DaggingLearner(const Params& params)
        : m_base(createLearner(params.learner("base"))), m_size(params.integer("size"))
    {
    }

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        // The parts judge nothing, so they need not keep groups or times apart.
        const Folds parts(train.labels(), {}, m_size, seed.named("parts"));
        const RowDraw draw = [parts](int member) { return parts.test(member); };
        return fitWithCodedCategories(train, seed, stop, [&](const Rows& coded) {
            return std::make_shared<const Committee>(
                BaseFitter(*m_base, coded, stop).fitEach(draw, parts.count(), seed), draw);
        });
    }

    Cost cost(const Shape& shape) const override { return BaseFitter::cost(*m_base, shape, m_size, 1.0 / m_size); }

private:
    LearnerPtr m_base;
    int m_size;
};

} // namespace

LearnerSpec daggingSpec()
{
    return {"dagging",
            tr("Dagging"),
            tr("Forests and bagging"),
            tr("Averages copies of one learner, each fitted to its own separate part of the rows."),
            {baseParam("svm-linear"), sizeParam(10)},
            construct<DaggingLearner>};
}

} // namespace cawpe
