#include "core/learners/category_coder.h"
#include "core/learners/description.h"
#include "core/learners/ensembles/booster.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/trees/cart.h"
#include "core/support/text.h"

#include <deque>

namespace cawpe {
namespace {

constexpr int PatienceInBoosting = 20;
/// The share of the most rounds that a guess at the cost allows for.
constexpr double UsualShareOfRounds = 0.2;

class BagModel final : public Model, public DescribedModel {
public:
    BagModel(ModelPtr sum, Matrix heldOut, int rounds)
        : m_sum(std::move(sum)), m_heldOut(std::move(heldOut)), m_rounds(rounds)
    {
    }

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override { return m_sum->predict(rows, stop); }
    Matrix heldOut() const override { return m_heldOut; }
    void write(ModelWriter& out) const override { m_sum->write(out); }

    ModelDescription describe(const DescriptionRequest& request) const override
    {
        ModelDescription description = describeModel(*m_sum, request);
        description.chosen["rounds"] = asText(m_rounds);
        return description;
    }

private:
    ModelPtr m_sum;
    Matrix m_heldOut;
    int m_rounds;
};

class BaggedBoosting final : public Learner {
public:
    explicit BaggedBoosting(const Params& params)
        : m_folds(params.integer("folds")), m_options{.method = BoostMethod::Newton,
                                                      .rounds = params.integer("rounds"),
                                                      .rate = params.real("rate"),
                                                      .tree = {.limits = {.depth = params.integer("depth"),
                                                                          .leaves = params.integer("leaves")},
                                                               .leafSize = params.integer("leaf"),
                                                               .penalty = params.real("penalty"),
                                                               .bins = params.integer("bins"),
                                                               .randomCuts = params.isOn("random")},
                                                      .rowShare = params.real("rows"),
                                                      .featureShare = params.real("columns")}
    {
    }

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        return fitWithCodedCategories(train, seed, stop, [&](const Rows& coded) { return fitBag(coded, seed, stop); });
    }

    Cost cost(const Shape& shape) const override
    {
        const Cost one = m_options.cost(shape);
        return {UsualShareOfRounds * m_folds * one.seconds, m_folds * one.bytes};
    }

    bool estimatesItself() const override { return true; }

private:
    ModelPtr fitBag(const Rows& train, Seed seed, const std::stop_token& stop) const
    {
        const RankedRows data(train, stop);
        RegressionGrower grower(data, m_options.tree, stop);
        std::deque<Booster> boosters;
        const auto start = [&](Partition rows) -> FoldTrainer& {
            return boosters.emplace_back(data, grower, m_options, std::move(rows), train.classCounts());
        };
        FoldBag bag = trainFoldBag({.labels = data.labels, .classes = data.classCount, .facts = data.facts},
                                   {.folds = m_folds, .mostSteps = m_options.rounds, .patience = PatienceInBoosting},
                                   start, seed, stop);
        std::vector<const Booster*> used;
        for (std::size_t index = bag.firstTrainer; index < boosters.size(); ++index)
            used.push_back(&boosters[index]);
        return std::make_shared<const BagModel>(Booster::modelOf(used), std::move(bag.heldOut), bag.steps);
    }

    int m_folds;
    BoostOptions m_options;
};

} // namespace

LearnerSpec baggedBoostingSpec()
{
    return {"bagged-boosting",
            tr("Bagged boosting"),
            tr("Boosting"),
            tr("Averages the boosted trees of a cross-validation, which also says when to stop."),
            {Param::integer("rounds", tr("Most rounds"), 1000, 1, 100000,
                            tr("It stops sooner once the held-out loss stops falling.")),
             rateParam(0.08), depthParam(6, 1, 32), leafCountParam(), leafSizeParam(5), penaltyParam(3),
             rowShareParam(0.8), columnShareParam(0.5),
             Param::toggle("random", tr("Random cuts"), false,
                           tr("Try one random threshold for each feature, which gives smoother models.")),
             bagFoldsParam(5), binsParam(64)},
            construct<BaggedBoosting>};
}

} // namespace cawpe
