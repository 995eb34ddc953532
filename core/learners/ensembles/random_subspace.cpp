#include "core/learners/ensembles/base_fitter.h"
#include "core/learners/ensembles/committee.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/ensembles/shares.h"
#include "core/learners/registry.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

Dataset narrowed(const Dataset& data, const std::vector<int>& features)
{
    std::vector<ColumnPtr> columns;
    for (const int feature : features)
        columns.push_back(data.features[feature]);
    Dataset narrow = data.withFeatures(std::move(columns));
    // Some of a series' points no longer divide into its channels.
    narrow.channels = 1;
    return narrow;
}

class SubspaceModel final : public Model, public DescribedModel {
public:
    SubspaceModel(ModelPtr model, std::vector<int> features)
        : m_model(std::move(model)), m_features(std::move(features))
    {
    }

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        const Dataset narrow = narrowed(rows.data(), m_features);
        return m_model->predict(Rows(narrow, rows.indices()), stop);
    }

    ModelDescription describe(const DescriptionRequest& request) const override
    {
        const Dataset train = narrowed(request.train.data(), m_features);
        const Dataset heldOut = narrowed(request.heldOut.data(), m_features);
        return describeModel(*m_model, {.train = Rows(train, request.train.indices()),
                                        .heldOut = Rows(heldOut, request.heldOut.indices()),
                                        .part = request.part,
                                        .stop = request.stop});
    }

    void write(ModelWriter& out) const override
    {
        out.kind("subspace");
        out.integers(m_features);
        m_model->write(out);
    }

private:
    ModelPtr m_model;
    std::vector<int> m_features;
};

class RandomSubspaceLearner final : public Learner {
public:
    explicit RandomSubspaceLearner(const Params& params)
        : m_base(createLearner(params.learner("base"))), m_size(params.integer("size")), m_share(params.real("share"))
    {
    }

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        return fitWithCodedCategories(train, seed, stop,
                                      [&](const Rows& coded) { return fitMembers(coded, seed, stop); });
    }

    Cost cost(const Shape& shape) const override
    {
        const Shape narrow{shape.rows, std::ceil(m_share * shape.features), std::ceil(m_share * shape.inputs),
                           shape.classes};
        return {m_size * m_base->cost(narrow).seconds, BaseFitter::cost(*m_base, narrow, m_size, 1).bytes};
    }

private:
    ModelPtr fitMembers(const Rows& train, Seed seed, const std::stop_token& stop) const
    {
        std::vector<ModelPtr> members;
        for (int member = 0; member < m_size; ++member) {
            throwIfStopped(stop);
            std::vector<int> features =
                randomShare(train.featureCount(), m_share, seed.named("features").child(member));
            members.push_back(fitOnFeatures(*m_base, train, std::move(features), seed.child(member), stop));
        }
        return std::make_shared<const Committee>(std::move(members), everyRow(train.size()));
    }

    LearnerPtr m_base;
    int m_size;
    double m_share;
};

} // namespace

ModelPtr fitOnFeatures(const Learner& learner, const Rows& train, std::vector<int> features, Seed seed,
                       const std::stop_token& stop)
{
    const Dataset narrow = narrowed(train.data(), features);
    ModelPtr model = learner.fit(Rows(narrow, train.indices()), seed, stop);
    return std::make_shared<const SubspaceModel>(std::move(model), std::move(features));
}

ModelPtr readSubspaceModel(ModelReader& in, const Dataset& data)
{
    std::vector<int> features = in.integers(0, data.featureCount() - 1);
    ModelReader::require(std::ranges::adjacent_find(features, std::greater_equal()) == features.end());
    ModelPtr model = in.model(narrowed(data, features));
    return std::make_shared<const SubspaceModel>(std::move(model), std::move(features));
}

LearnerSpec randomSubspaceSpec()
{
    return {"random-subspace",
            tr("Random subspaces"),
            tr("Forests and bagging"),
            tr("Averages copies of one learner, each of which sees all rows but only some random features."),
            {baseParam("rep-tree"), sizeParam(50),
             Param::real("share", tr("Feature share"), 0.5, 0.01, 1,
                         tr("The share of the features that each member sees."))},
            construct<RandomSubspaceLearner>};
}

} // namespace cawpe
