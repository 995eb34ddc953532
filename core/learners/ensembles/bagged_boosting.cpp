#include "core/data/splitter.h"
#include "core/learners/category_coder.h"
#include "core/learners/description.h"
#include "core/learners/ensembles/booster.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/trees/cart.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// Boosting stops once it has gone this many rounds, plus this share of the best round, without gain.
constexpr int LeastPatience = 20;
constexpr double PatienceShare = 0.25;
/// A smaller fall in the mean loss is no gain. Without it, classes that can be separated would take every round.
constexpr double LeastGain = 1e-4;
/// The share of the most rounds that a guess at the cost allows for.
constexpr double UsualShareOfRounds = 0.2;

/// [fold][round]: the summed loss of the fold's own held-out rows.
using Losses = std::vector<std::vector<double>>;

/// The number of rounds with the least loss over all folds but `leftOut`.
int bestRounds(const Losses& losses, int leftOut = -1)
{
    std::vector<double> sums(losses.front().size());
    for (int fold = 0; fold < std::ssize(losses); ++fold) {
        if (fold != leftOut)
            std::ranges::transform(sums, losses[fold], sums.begin(), std::plus());
    }
    return 1 + int(std::ranges::min_element(sums) - sums.begin());
}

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
    /// The folds take each round together, until their pooled loss has stalled.
    Losses boostTogether(std::vector<Booster>& boosters, const std::vector<std::vector<int>>& heldOut, Seed seed,
                         const std::stop_token& stop) const
    {
        Losses losses(boosters.size());
        const auto rows = double(heldOut.size() * (heldOut.empty() ? 0 : heldOut.front().size()));
        double least = HUGE_VAL;
        for (int round = 0, best = 0; round < m_options.rounds && round - best <= LeastPatience + PatienceShare * best;
             ++round) {
            double pooled = 0;
            for (std::size_t fold = 0; fold < boosters.size(); ++fold) {
                boosters[fold].addRound(seed.child(fold).child(round), stop);
                pooled += losses[fold].emplace_back(boosters[fold].loss(heldOut[fold]));
            }
            if (pooled < least - LeastGain * rows) {
                best = round;
                least = pooled;
            }
        }
        return losses;
    }

    ModelPtr fitBag(const Rows& train, Seed seed, const std::stop_token& stop) const
    {
        const Folds folds(train, m_folds, seed.named("folds"));
        const RankedRows data(train, stop);
        RegressionGrower grower(data, m_options.tree, stop);
        std::vector<Booster> boosters;
        std::vector<std::vector<int>> heldOut;
        for (int fold = 0; fold < folds.count(); ++fold) {
            if (std::vector<int> learned = folds.train(fold); !learned.empty()) {
                boosters.emplace_back(data, grower, m_options, std::move(learned), train.classCounts());
                heldOut.push_back(folds.test(fold));
            }
        }
        const Losses losses = boostTogether(boosters, heldOut, seed, stop);
        Matrix estimate(train.size(), train.classCount(), 1 / float(train.classCount()));
        for (int fold = 0; fold < std::ssize(boosters); ++fold) {
            // The other folds say when to stop, so that no row chooses the model that is scored on it.
            const ModelPtr model = Booster::modelOf({&boosters[fold], 1}, bestRounds(losses, fold));
            setPickedRows(estimate, heldOut[fold], model->predict(train.subset(heldOut[fold]), stop));
        }
        BoostOptions chosen = m_options;
        chosen.rounds = boosters.empty() ? 1 : bestRounds(losses);
        // Folds in time order never learn from the latest rows, which matter most.
        const bool isBag = !boosters.empty() && train.data().facts.times.empty();
        return std::make_shared<const BagModel>(isBag ? Booster::modelOf(boosters, chosen.rounds)
                                                      : fitBoosted(train, chosen, seed, stop),
                                                std::move(estimate), chosen.rounds);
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
             Param::toggle("random", tr("Random thresholds"), false,
                           tr("Try one random threshold for each feature, which gives smoother models.")),
             Param::integer("folds", tr("Folds"), 5, 2, 20,
                            tr("How many boosters are averaged. Each leaves out one fold.")),
             binsParam(64)},
            construct<BaggedBoosting>};
}

} // namespace cawpe
