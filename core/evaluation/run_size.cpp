#include "core/evaluation/run_size.h"

#include "core/data/sampling.h"
#include "core/learners/registry.h"
#include "core/support/memory.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr double LongestUnasked = 45 * 60;
constexpr double LongestOnSample = 5 * 60;

double spareBytes()
{
    static const double bytes = 0.7 * usableMemory();
    return bytes;
}

/// The whole run, on `share` of the rows.
Cost runCost(const Plan& plan, const Learner& learner, int threads, double share)
{
    const double trainRows = share * double(plan.splits().front().train.size());
    const double splits = plan.splitCount();
    const double innerFits = learner.estimatesItself() ? 0 : plan.sharesInnerFits() ? (splits - 1) / 2 : InnerFolds;
    const double fits = splits * (1 + innerFits);
    const Cost fit = learner.cost(shapeOf(plan.data(), std::max(1, int(trainRows))));
    const double atOnce = std::min(fits, double(threads));
    const double kept = (splits * trainRows + share * plan.caseCount()) * plan.data().classCount() * sizeof(float);
    return {fit.seconds * fits / atOnce, fit.bytes * atOnce + kept};
}

} // namespace

std::optional<Oversize> oversize(const Plan& plan, const Member& member, int threads)
{
    const LearnerPtr learner = createLearner(member.recipe);
    const Cost cost = runCost(plan, *learner, threads, 1);
    if (cost.seconds < LongestUnasked && cost.bytes < spareBytes())
        return {};
    int sampleRows = 100;
    for (const int rows : {200, 500, 1000, 2000, 5000, 10000, 20000, 50000, 100000, 200000, 500000}) {
        // A sample small enough to be cross-validated by default takes five times the fits, on twice the rows.
        const double slowdown = rows <= MostRowsToCrossValidate && plan.splitCount() == 1 ? 10 : 1;
        const Cost onSample = runCost(plan, *learner, threads, rows / double(plan.data().rowCount()));
        if (rows < plan.data().rowCount() && onSample.seconds * slowdown < LongestOnSample &&
            onSample.bytes < spareBytes())
            sampleRows = rows;
    }
    if (cost.bytes >= spareBytes())
        return Oversize{fill(tr("%1 would need about %2 GB of memory."), member.name, std::ceil(cost.bytes / 1e8) / 10),
                        sampleRows};
    return Oversize{fill(tr("%1 would take about %2."), member.name, roughDuration(cost.seconds)), sampleRows};
}

} // namespace cawpe
