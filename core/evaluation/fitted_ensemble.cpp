#include "core/evaluation/fitted_ensemble.h"

#include "core/combiners/combiners.h"
#include "core/learners/registry.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

Seed finalSeed(const Plan& plan)
{
    return plan.splits().front().seed.named("final");
}

/// Cross-validation holds each row out once. A resample does too: in its test part, or in one of its inner folds.
struct HeldOutOnce {
    std::vector<int> rows;
    std::vector<Matrix> members;

    explicit HeldOutOnce(const PredictionSet& set)
    {
        const Plan& plan = *set.plan;
        if (plan.protocol().kind == Protocol::Kind::CrossValidation) {
            rows = plan.caseRows();
            for (const Member& member : set.members)
                members.push_back(member.predictions->test);
            return;
        }
        const Split& split = plan.splits().front();
        rows = split.train;
        rows.insert(rows.end(), split.test.begin(), split.test.end());
        for (const Member& member : set.members) {
            Matrix& both = members.emplace_back(int(rows.size()), plan.data().classCount());
            both.setRows(0, member.predictions->train.front());
            both.setRows(int(split.train.size()), member.predictions->test.view().slice(0, plan.caseCount(0)));
        }
    }
};

} // namespace

ModelPtr fitOnAllRows(const Plan& plan, const Member& member, const std::stop_token& stop)
{
    if (member.recipe.id.isEmpty())
        throw Error(fill(
            tr("%1 is a file of predictions that another tool made, so it cannot be fitted again to predict new rows."),
            member.name));
    const Seed seed = finalSeed(plan).named(member.recipe.toText().toStdString());
    return createLearner(member.recipe)->fit(Rows(plan.data()), seed, stop);
}

std::vector<ModelPtr> fitOnAllRows(JobPool& pool, const PredictionSet& set)
{
    std::vector<int> slowestFirst = indices(set.memberCount());
    std::ranges::stable_sort(slowestFirst, std::greater(), [&](int j) { return set.members[j].predictions->seconds; });
    std::vector<ModelPtr> models(set.memberCount());
    pool.forEach(set.memberCount(), [&](int turn) {
        models[slowestFirst[turn]] = fitOnAllRows(*set.plan, set.members[slowestFirst[turn]]);
    });
    return models;
}

std::vector<Matrix> askModels(JobPool& pool, const std::vector<ModelPtr>& models, const Dataset& rows,
                              const std::stop_token& stop)
{
    std::vector<Matrix> answers(models.size());
    pool.forEach(int(models.size()), [&](int j) { answers[j] = models[j]->predict(Rows(rows), stop); });
    return answers;
}

FinalCombiner FinalCombiner::fit(const PredictionSet& set, const CombinerChoice& combinerChoice,
                                 const std::stop_token& stop)
{
    const HeldOutOnce heldOut(set);
    const MemberProbabilities predicted{Rows(set.plan->data(), heldOut.rows),
                                        {heldOut.members.begin(), heldOut.members.end()}};
    const std::optional<PowerWeighting> weighting = combinerChoice.weighting();
    if (!weighting)
        return {fitCombiner(combinerChoice.combiner, predicted, combinerChoice.alpha, finalSeed(*set.plan), stop)};
    const std::vector<double> weights = combinerChoice.weightsFor(accuraciesOf(predicted));
    return {weightedCombination(weights, weighting->voteKind), weights};
}

Matrix FinalCombiner::combine(const Dataset& rows, const std::vector<Matrix>& members) const
{
    return combination({Rows(rows), {members.begin(), members.end()}});
}

} // namespace cawpe
