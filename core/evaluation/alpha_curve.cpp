#include "core/evaluation/alpha_curve.h"

namespace cawpe {
namespace {

constexpr std::array Alphas{0.0, 0.5,  1.0,  1.5,  2.0,  3.0,  4.0,  5.0,   6.0,          7.0,
                            8.0, 10.0, 12.0, 15.0, 20.0, 32.0, 50.0, 100.0, InfiniteAlpha};

} // namespace

std::vector<AlphaPoint> alphaCurve(const PredictionSet& set, Metric metric, std::optional<double> threshold,
                                   const std::stop_token& stop)
{
    const Scorer scorer(*set.plan, set.goal);
    const Outcome plainAverage = Outcome::of(set, {.alpha = 0, .threshold = threshold}, stop);
    std::vector<AlphaPoint> curve;
    for (const double alpha : Alphas) {
        const Outcome outcome = Outcome::of(set, {.alpha = alpha, .threshold = threshold}, stop);
        curve.push_back({.alpha = alpha,
                         .train = outcome.trainScore(metric),
                         .test = scorer.score(metric, outcome.answers()),
                         .gain = scorer.difference(metric, outcome.answers(), plainAverage.answers()).interval});
    }
    return curve;
}

} // namespace cawpe
