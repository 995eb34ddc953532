#include "core/learners/ensembles/adaboost.h"

#include "core/learners/ensembles/base_fitter.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/registry.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

class BoostedVote final : public StagedModel {
public:
    explicit BoostedVote(std::vector<BoostRound> rounds) : m_rounds(std::move(rounds)) {}
    int stageCount() const override { return int(m_rounds.size()); }

    ModelDescription describe(const DescriptionRequest& request) const override
    {
        ModelDescription description = StagedModel::describe(request);
        description.chosen["rounds"] = QString::number(stageCount());
        return description;
    }

    void write(ModelWriter& out) const override
    {
        out.kind("boosted-vote");
        out.count(m_rounds.size());
        for (const BoostRound& round : m_rounds) {
            round.member->write(out);
            out.real(round.error);
            out.real(round.say);
        }
    }

private:
    void addStage(int stage, const Rows& rows, Matrix& scores, const std::stop_token& stop) const override
    {
        const BoostRound& round = m_rounds[stage];
        const bool decidesAlone = std::isinf(round.say);
        if (decidesAlone)
            scores = startingScores(rows);
        const std::vector<int> votes = decisions(round.member->predict(rows, stop));
        for (int row = 0; row < rows.size(); ++row)
            scores(row, votes[row]) += decidesAlone ? 1 : float(round.say);
    }

    std::vector<BoostRound> m_rounds;
};

void normalise(std::vector<double>& weights)
{
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    // The floor keeps long-settled rows from underflowing, and so from vanishing out of the error.
    for (double& weight : weights)
        weight = std::max(weight / total, 1e-30);
}

void randomise(std::vector<double>& weights, Rng& rng)
{
    for (double& weight : weights)
        weight = -std::log(1 - rng.uniform());
    normalise(weights);
}

double errorOf(const std::vector<int>& votes, const Rows& train, const std::vector<double>& weights)
{
    double error = 0;
    for (int i = 0; i < train.size(); ++i)
        error += weights[i] * (votes[i] != train.label(i));
    return error;
}

void stressMistakes(std::vector<double>& weights, const std::vector<int>& votes, const Rows& train, double say)
{
    const std::array factors{std::exp(-say), std::exp(say)};
    for (int i = 0; i < train.size(); ++i)
        weights[i] *= factors[votes[i] != train.label(i)];
    normalise(weights);
}

class AdaBoostLearner final : public Learner {
public:
    AdaBoostLearner(const Params& params, int subcommittees)
        : m_base(createLearner(params.learner("base"))), m_options{params.integer("rounds"),
                                                                   params.text("variant") == "samme", subcommittees}
    {
    }

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        return fitWithCodedCategories(
            train, seed, stop, [&](const Rows& coded) { return adaBoost(*m_base, coded, m_options, seed, stop); });
    }

    Cost cost(const Shape& shape) const override
    {
        Cost total = BaseFitter::cost(*m_base, shape, m_options.rounds, 1);
        // Every round also predicts the training rows.
        total.seconds += 1e-9 * m_options.rounds * shape.rows * (shape.classes + 10);
        return total;
    }

private:
    LearnerPtr m_base;
    AdaBoostOptions m_options;
};

Param variantParam()
{
    return Param::choice("variant", tr("Variant"), {"samme", "m1"},
                         tr("With many classes, M1 gives up on weak members and SAMME goes on. With two they agree."));
}

} // namespace

std::shared_ptr<const StagedModel> adaBoost(const Learner& base, const Rows& train, const AdaBoostOptions& options,
                                            Seed seed, const std::stop_token& stop, const RoundObserver& observe)
{
    const auto present = std::ranges::count_if(train.classCounts(), [](int count) { return count > 0; });
    const double wrongClasses = options.isSamme ? std::max(1.0, double(present) - 1) : 1;
    const bool restarts = options.subcommittees > 0;
    const auto groupOf = [&](int round) { return round * options.subcommittees / options.rounds; };
    const BaseFitter fitter(base, train, stop);
    Rng rng(seed.named("weights"));
    std::vector<double> weights(train.size(), 1.0 / train.size());
    std::vector<BoostRound> kept;
    for (int round = 0; round < options.rounds; ++round) {
        const ModelPtr member = fitter.fitWeighted(weights, seed.child(round));
        const std::vector<int> votes = decisions(member->predict(train, stop));
        const double error = errorOf(votes, train, weights);
        // MultiBoost goes on after a flawless member, so that one's say must be finite.
        const double odds = (1 - error) / (restarts ? std::max(error, 1e-10) : error);
        const double say = error < 1 ? std::log(odds * wrongClasses) / 2 : 0;
        const bool isUseful = say > 1e-9;
        if (isUseful || kept.empty()) {
            kept.push_back({member, error, std::max(say, 1e-9)});
            if (observe)
                observe(kept.back(), weights);
        }
        if (isUseful && error > 0 && groupOf(round + 1) == groupOf(round))
            stressMistakes(weights, votes, train, say);
        else if (restarts)
            randomise(weights, rng);
        else
            break;
    }
    return std::make_shared<const BoostedVote>(std::move(kept));
}

ModelPtr readBoostedVote(ModelReader& in, const Dataset& data)
{
    std::vector<BoostRound> rounds;
    for (int left = in.count(); left > 0; --left)
        rounds.push_back({.member = in.model(data), .error = in.real(), .say = in.anyReal()});
    return std::make_shared<const BoostedVote>(std::move(rounds));
}

LearnerSpec adaBoostSpec()
{
    return {"adaboost",
            tr("AdaBoost"),
            tr("Boosting"),
            tr("Fits one weak learner after another, each giving more weight to the rows that the last got wrong."),
            {baseParam("stump:classwise=on"), roundsParam(100), variantParam()},
            [](const Params& params) { return std::make_shared<const AdaBoostLearner>(params, 0); }};
}

LearnerSpec multiBoostSpec()
{
    return {
        "multiboost",
        tr("MultiBoost"),
        tr("Boosting"),
        tr("Several short runs of AdaBoost, each from random case weights, which all vote together."),
        {baseParam("c45"), roundsParam(10),
         Param::integer("groups", tr("Subcommittees"), 3, 1, 1000, tr("The rounds are shared among so many runs.")),
         variantParam()},
        [](const Params& params) { return std::make_shared<const AdaBoostLearner>(params, params.integer("groups")); }};
}

} // namespace cawpe
