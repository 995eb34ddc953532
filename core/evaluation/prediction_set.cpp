#include "core/evaluation/prediction_set.h"

#include "core/evaluation/member_names.h"
#include "core/learners/registry.h"
#include "core/statistics/intervals.h"

namespace cawpe {

double Assessment::meanTrainingScore() const
{
    std::vector<double> scores(training.size());
    std::ranges::transform(training, scores.begin(), &TrainingScore::score);
    return meanOfDefined(scores);
}

AssessmentPtr Predictions::assess(const Plan& plan, const Goal& goal) const
{
    if (AssessmentPtr known = latest.get(); known && known->goal == goal)
        return known;
    Assessment made{.goal = goal};
    for (int split = 0; split < plan.splitCount(); ++split) {
        made.training.push_back(TrainingScore::of(goal, plan.scoredTrainRows(split).labels(), train[split]));
        const MatrixView cases = test.view().slice(plan.firstCase(split), plan.caseCount(split));
        std::ranges::copy(made.training.back().rule.decide(cases), std::back_inserter(made.decided));
    }
    return latest.keep(std::move(made));
}

std::vector<Member> nameMembers(const std::vector<Recipe>& recipes)
{
    const QStringList ids = distinctIds(recipes);
    const QStringList names = memberNames(recipes);
    std::vector<Member> members;
    for (int i = 0; i < ids.size(); ++i)
        members.push_back({ids[i], names[i], shortestRecipe(recipes[i]), i});
    return members;
}

MemberProbabilities PredictionSet::trainProbabilities(int split) const
{
    MemberProbabilities predicted{plan->scoredTrainRows(split)};
    for (const Member& member : members)
        predicted.members.push_back(member.predictions->train[split]);
    return predicted;
}

MemberProbabilities PredictionSet::testProbabilities(int split) const
{
    MemberProbabilities predicted{plan->testRows(split)};
    for (const Member& member : members)
        predicted.members.push_back(
            member.predictions->test.view().slice(plan->firstCase(split), plan->caseCount(split)));
    return predicted;
}

std::vector<AssessmentPtr> PredictionSet::assessments() const
{
    std::vector<AssessmentPtr> all;
    for (int member = 0; member < memberCount(); ++member)
        all.push_back(assessment(member));
    return all;
}

std::vector<TrainingScore> PredictionSet::trainingScores(int split) const
{
    std::vector<TrainingScore> scores;
    for (const AssessmentPtr& assessed : assessments())
        scores.push_back(assessed->training[split]);
    return scores;
}

PredictionSet PredictionSet::withMembers(std::span<const int> chosen) const
{
    PredictionSet subset{.plan = plan, .goal = goal};
    for (const int index : chosen)
        subset.members.push_back(members[index]);
    return subset;
}

} // namespace cawpe
