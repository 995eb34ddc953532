#include "core/evaluation/prediction_set.h"

#include "core/learners/registry.h"
#include "core/metrics/metrics.h"

namespace cawpe {

PredictionsPtr Predictions::seal(const Plan& plan, std::vector<Matrix> train, Matrix test, double seconds)
{
    Predictions sealed{std::move(train), std::move(test), seconds};
    for (int split = 0; split < plan.splitCount(); ++split)
        sealed.trainAccuracy.push_back(accuracy(plan.trainRows(split).labels(), decisions(sealed.train[split])));
    sealed.testDecisions = decisions(sealed.test);
    return std::make_shared<const Predictions>(std::move(sealed));
}

double Predictions::meanTrainAccuracy() const
{
    return std::accumulate(trainAccuracy.begin(), trainAccuracy.end(), 0.0) / double(trainAccuracy.size());
}

std::vector<Member> nameMembers(const std::vector<Recipe>& recipes)
{
    const QStringList ids = distinctIds(recipes);
    std::vector<Member> members;
    for (int i = 0; i < ids.size(); ++i) {
        const QString name = learnerSpec(recipes[i].id).name + ' ' + ids[i].section('#', 1);
        members.push_back({ids[i], name.trimmed(), shortestRecipe(recipes[i]), i});
    }
    return members;
}

MemberProbabilities PredictionSet::trainProbabilities(int split) const
{
    MemberProbabilities predicted{plan->trainRows(split)};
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

std::vector<double> PredictionSet::trainAccuracies(int split) const
{
    std::vector<double> accuracies;
    for (const Member& member : members)
        accuracies.push_back(member.predictions->trainAccuracy[split]);
    return accuracies;
}

PredictionSet PredictionSet::withMembers(std::span<const int> chosen) const
{
    PredictionSet subset{plan};
    for (const int index : chosen)
        subset.members.push_back(members[index]);
    return subset;
}

} // namespace cawpe
