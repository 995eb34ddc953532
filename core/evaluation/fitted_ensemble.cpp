#include "core/evaluation/fitted_ensemble.h"

#include "core/learners/registry.h"
#include "core/support/answer.h"
#include "core/support/job_pool.h"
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
        if (plan.isCrossValidation()) {
            rows.assign(plan.caseRows().begin(), plan.caseRows().begin() + plan.casesInRound());
            for (const Member& member : set.members)
                members.push_back(pickRows(member.predictions->test, indices(plan.casesInRound())));
            return;
        }
        const Split& split = plan.splits().front();
        rows = plan.scoredTrainRows(0).indices();
        rows.insert(rows.end(), split.test.begin(), split.test.end());
        for (const Member& member : set.members) {
            Matrix& both = members.emplace_back(int(rows.size()), plan.data().classCount());
            both.setRows(0, member.predictions->train.front());
            both.setRows(member.predictions->train.front().rows(),
                         member.predictions->test.view().slice(0, plan.caseCount(0)));
        }
    }
};

void forEachSlowestFirst(const PredictionSet& set, JobPool& pool, const std::function<void(int)>& work)
{
    std::vector<int> order = indices(set.memberCount());
    std::ranges::stable_sort(order, std::greater(), [&](int j) { return set.members[j].predictions->seconds; });
    pool.forEach(set.memberCount(), [&](int turn) { work(order[turn]); });
}

} // namespace

ModelPtr fitOnAllRows(const Plan& plan, const Recipe& member, const std::stop_token& stop)
{
    if (member.id.isEmpty())
        throw NotApplicable(tr("Predictions that another tool made cannot be fitted again to predict new rows."));
    const Seed seed = finalSeed(plan).named(member.toText().toStdString());
    return createLearner(member)->fit(Rows(plan.data()), seed, stop);
}

FittedCombiner fitFinalCombiner(const PredictionSet& set, const CombinerChoice& choice, const std::stop_token& stop)
{
    const HeldOutOnce heldOut(set);
    const MemberProbabilities predicted{Rows(set.plan->data(), heldOut.rows),
                                        {heldOut.members.begin(), heldOut.members.end()}};
    const CombinerTraining training{.predicted = predicted,
                                    .goal = set.goal,
                                    .scores = trainingScoresOf(predicted, set.goal),
                                    .seed = finalSeed(*set.plan)};
    return FittedCombiner::fit(choice, training, stop);
}

QStringList storeModels(const PredictionSet& set, JobPool& pool, const std::stop_token& stop)
{
    constexpr qsizetype MostBytesInAModel = 500'000'000;
    std::vector<QString> failures(set.memberCount());
    forEachSlowestFirst(set, pool, [&](int j) {
        const Member& member = set.members[j];
        try {
            member.predictions->finalModel->store(*set.plan, member.recipe, MostBytesInAModel, stop);
        } catch (...) {
            if (!stop.stop_requested())
                failures[j] = fill(tr("%1 could not be fitted on all rows, so its model is not stored: %2"),
                                   member.name, describe(std::current_exception()));
        }
    });
    std::erase(failures, QString());
    return {failures.begin(), failures.end()};
}

FittedEnsemble FittedEnsemble::of(const PredictionSet& set, const CombinerChoice& choice, JobPool& pool)
{
    std::vector<ModelPtr> models(set.memberCount());
    forEachSlowestFirst(set, pool, [&](int j) {
        models[j] = set.members[j].predictions->finalModel->get(*set.plan, set.members[j].recipe);
    });
    return {models, fitFinalCombiner(set, choice)};
}

EnsembleAnswers FittedEnsemble::predict(const Dataset& rows, JobPool& pool, const std::stop_token& stop) const
{
    const std::vector<Matrix> members = askModels(models, rows, pool, stop);
    return combineAnswers(combiner, rows, {members.begin(), members.end()});
}

std::vector<Matrix> askModels(const std::vector<ModelPtr>& models, const Dataset& rows, JobPool& pool,
                              const std::stop_token& stop)
{
    std::vector<Matrix> answers(models.size());
    pool.forEach(int(models.size()), [&](int j) { answers[j] = models[j]->predict(Rows(rows), stop); });
    return answers;
}

EnsembleAnswers combineAnswers(const FittedCombiner& combiner, const Dataset& rows, std::vector<MatrixView> members)
{
    EnsembleAnswers answers{.probabilities = combiner.combine({Rows(rows), std::move(members)})};
    answers.decided = combiner.rule.decide(answers.probabilities);
    return answers;
}

} // namespace cawpe
