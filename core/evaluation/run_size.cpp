#include "core/evaluation/run_size.h"

#include "core/data/sampling.h"
#include "core/evaluation/member_run.h"
#include "core/learners/registry.h"
#include "core/support/memory.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr double LongestUnasked = 45 * 60;
constexpr double LongestOnSample = 5 * 60;
constexpr int FewestSampledRowsAClass = 10;
/// A sample small enough to be cross-validated by default takes five times the fits, on twice the rows.
constexpr double SlowdownOfCrossValidation = 10;

/// The size of some members' runs. Fits wait for memory, so only the largest counts, beside all that is kept.
struct RunCost {
    double seconds = 0;
    double keptBytes = 0;
    double fitBytes = 0;

    RunCost operator+(const RunCost& other) const
    {
        return {seconds + other.seconds, keptBytes + other.keptBytes, std::max(fitBytes, other.fitBytes)};
    }
    double bytes() const { return keptBytes + fitBytes; }
    bool isWithin(double mostSeconds) const { return seconds < mostSeconds && bytes() < spareMemory(); }
};

/// On `share` of the rows.
RunCost runCost(const Plan& plan, const Member& member, int threads, double share = 1)
{
    const LearnerPtr learner = createLearner(member.recipe);
    const double trainRows = share * plan.meanTrainRowCount();
    const double splits = plan.splitCount();
    const double innerFits = usesOwnEstimate(*learner, plan) ? 0
                             : plan.sharesInnerFits()        ? (plan.splitsInRound() - 1) / 2.0
                                                             : InnerFolds;
    const double fits = splits * (1 + innerFits);
    const Cost fit = learner->cost(shapeOf(plan.data(), std::max(1, int(trainRows))));
    return {.seconds = fit.seconds * fits / std::min(fits, double(threads)),
            .keptBytes = (splits * trainRows + share * plan.caseCount()) * plan.data().classCount() * sizeof(float),
            .fitBytes = fit.bytes};
}

int sampleRowsFor(const Plan& plan, const std::vector<Member>& members, int threads)
{
    int sampleRows = 0;
    for (const int rows : {100, 200, 500, 1000, 2000, 5000, 10000, 20000, 50000, 100000, 200000, 500000}) {
        if (rows >= plan.data().rowCount() || rows < FewestSampledRowsAClass * plan.data().classCount())
            continue;
        RunCost cost;
        for (const Member& member : members)
            cost = cost + runCost(plan, member, threads, rows / double(plan.data().rowCount()));
        const bool gainsFolds = rows <= MostRowsToCrossValidate && plan.splitCount() == 1;
        if (cost.isWithin(LongestOnSample / (gainsFolds ? SlowdownOfCrossValidation : 1)))
            sampleRows = rows;
    }
    return sampleRows;
}

} // namespace

std::optional<Oversize> oversize(const Plan& plan, const std::vector<Member>& members, int threads)
{
    std::vector<RunCost> costs;
    for (const Member& member : members)
        costs.push_back(runCost(plan, member, threads));
    std::vector<int> quickestFirst = indices(int(members.size()));
    std::ranges::stable_sort(quickestFirst, {}, [&](int j) { return costs[j].seconds; });
    Oversize size;
    QStringList names;
    RunCost admitted;
    RunCost all;
    for (const int j : quickestFirst) {
        all = all + costs[j];
        if ((admitted + costs[j]).isWithin(LongestUnasked)) {
            admitted = admitted + costs[j];
        } else {
            size.members << members[j].id;
            names << members[j].name;
        }
    }
    if (size.members.isEmpty())
        return {};
    size.text = all.bytes() >= spareMemory()
                    ? fill(tr("With %1, the run would need about %2 GB of memory."), listed(names),
                           std::ceil(all.bytes() / 1e8) / 10)
                    : fill(tr("With %1, the run would take about %2."), listed(names), roughDuration(all.seconds));
    size.sampleRows = sampleRowsFor(plan, members, threads);
    size.isImpossible = all.keptBytes > usableMemory();
    return size;
}

} // namespace cawpe
