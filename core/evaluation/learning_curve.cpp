#include "core/evaluation/learning_curve.h"

#include "core/data/sampling.h"
#include "core/evaluation/member_run.h"

namespace cawpe {

namespace {

/// About `share` of the rows: the latest, or whole groups, or of each class.
std::vector<int> keptPositions(const Rows& train, double share, Seed seed)
{
    const RowFacts facts = factsOf(train);
    if (facts.isEmpty())
        return stratifiedSample(train, int(share * train.size()), seed);
    const Partition parts = holdOut(train.labels(), facts, share, seed);
    return parts.test.empty() ? parts.train : parts.test;
}

} // namespace

PlanPtr shrunkPlan(const Plan& plan, double share)
{
    std::vector<Split> splits;
    for (int index = 0; index < plan.splitCount(); ++index) {
        const Split& whole = plan.splits()[index];
        const Rows train = plan.trainRows(index);
        const Rows kept = train.subset(keptPositions(train, share, whole.seed.named("learning")));
        splits.push_back(splitWithInnerFolds(plan.data(), kept.indices(), whole.test, whole.seed));
    }
    // As resamples, each split gets inner folds of its own.
    return std::make_shared<const Plan>(plan.sharedData(), Protocol{Protocol::Kind::Resamples, plan.splitCount()},
                                        std::move(splits));
}

std::vector<PredictionsPtr> runUnderEach(const std::vector<PlanPtr>& plans, const Recipe& member, JobPool& pool,
                                         const Progress& progress)
{
    std::vector<PredictionsPtr> predictions(plans.size());
    std::atomic<int> done = 0;
    pool.forEach(int(plans.size()), [&](int i) {
        predictions[i] = runMember(plans[i], member, progress.stopToken());
        progress.report(++done / double(plans.size()));
    });
    return predictions;
}

} // namespace cawpe
