#include "core/evaluation/comparison.h"

namespace cawpe {

Standing standingOf(Metric metric, const Outcome& outcome, const Outcome& other)
{
    const Scorer scorer(outcome.plan(), outcome.set.goal);
    return {scorer.interval(metric, outcome.answers()), scorer.difference(metric, outcome.answers(), other.answers())};
}

std::vector<Standing> growthCurve(const PredictionSet& set, Metric metric, CombinerChoice cawpe,
                                  const std::stop_token& stop)
{
    cawpe.strongest = 1;
    const Outcome alone = Outcome::of(set, cawpe, stop);
    std::vector<Standing> curve;
    for (; cawpe.strongest <= set.memberCount(); ++cawpe.strongest)
        curve.push_back(standingOf(metric, Outcome::of(set, cawpe, stop), alone));
    return curve;
}

} // namespace cawpe
