#include "core/statistics/equivalence.h"

#include "core/support/random.h"

#include <algorithm>
#include <array>

namespace cawpe {
namespace {

constexpr int DrawsInABlock = 200;
constexpr int Blocks = 100;
/// Sums that lie this near the margin, relative to the largest gain, are on it but for rounding.
constexpr double RoundingShare = 1e-10;

/// One number for each draw of a block, so that the sums below run as vector instructions.
using Draws = std::array<double, DrawsInABlock>;

/// Draws from the Dirichlet posterior, not scaled to sum to 1. The observations are exchangeable, so one set of weights
/// serves every comparison, by place in its sorted gains.
struct Weights {
    Draws prior{};
    /// before[i] is the total weight of the first i observations.
    std::vector<Draws> before;

    Weights(int observations, Rng& rng) : before(observations + 1)
    {
        for (int draw = 0; draw < DrawsInABlock; ++draw) {
            const double normal = rng.normal();
            prior[draw] = normal * normal / 2; // Gamma(1/2).
            for (int i = 0; i < observations; ++i)
                before[i + 1][draw] = before[i][draw] - std::log(1 - rng.uniform());
        }
    }
};

/// The pairs of observations whose mean lies above a margin. A pair that lies on it counts half.
class PairsAbove {
public:
    PairsAbove(const std::vector<double>& ascending, double margin)
        : m_priorPair(margin < 0    ? 1
                      : margin == 0 ? 0.5
                                    : 0)
    {
        const double slack = RoundingShare * std::max(std::abs(ascending.front()), std::abs(ascending.back()));
        const auto partnersOf = [&](double gain) {
            return Partners{
                .firstOn = int(std::ranges::lower_bound(ascending, 2 * margin - gain - slack) - ascending.begin()),
                .firstAbove = int(std::ranges::upper_bound(ascending, 2 * margin - gain + slack) - ascending.begin())};
        };
        std::ranges::transform(ascending, std::back_inserter(m_partners), partnersOf);
        m_priorPartners = partnersOf(0);
    }

    Draws weight(const Weights& weights) const
    {
        Draws sum{};
        const double* total = weights.before.back().data();
        const auto add = [&](Partners partners, const double* upTo, const double* from, double times) {
            const double* on = weights.before[partners.firstOn].data();
            const double* above = weights.before[partners.firstAbove].data();
            double* out = sum.data();
            for (int draw = 0; draw < DrawsInABlock; ++draw)
                out[draw] += times * (upTo[draw] - from[draw]) * (total[draw] - (on[draw] + above[draw]) / 2);
        };
        for (std::size_t i = 0; i < m_partners.size(); ++i)
            add(m_partners[i], weights.before[i + 1].data(), weights.before[i].data(), 1);
        add(m_priorPartners, weights.prior.data(), weights.before.front().data(), 2);
        for (int draw = 0; draw < DrawsInABlock; ++draw)
            sum[draw] += m_priorPair * weights.prior[draw] * weights.prior[draw];
        return sum;
    }

private:
    struct Partners {
        int firstOn = 0;
        int firstAbove = 0;
    };

    std::vector<Partners> m_partners;
    Partners m_priorPartners;
    double m_priorPair;
};

/// Adds one to the heaviest of the three regions, or shares it where they are level.
void countHeaviest(Equivalence& counts, const Equivalence& regions)
{
    const double nearlyMost = std::max({regions.better, regions.equivalent, regions.worse}) * (1 - RoundingShare);
    const int better = regions.better >= nearlyMost;
    const int equivalent = regions.equivalent >= nearlyMost;
    const int worse = regions.worse >= nearlyMost;
    const double level = better + equivalent + worse;
    counts.better += better / level;
    counts.equivalent += equivalent / level;
    counts.worse += worse / level;
}

} // namespace

std::vector<Equivalence> bayesianSignedRank(const std::vector<std::vector<double>>& gains, double rope)
{
    std::vector<std::pair<PairsAbove, PairsAbove>> edges;
    for (std::vector<double> ascending : gains) {
        std::ranges::sort(ascending);
        edges.emplace_back(PairsAbove(ascending, rope), PairsAbove(ascending, -rope));
    }
    std::vector<Equivalence> results(gains.size());
    Rng rng(Seed().named("signed-rank"));
    for (int block = 0; block < Blocks && !gains.empty(); ++block) {
        const Weights weights(int(gains.front().size()), rng);
        for (std::size_t c = 0; c < gains.size(); ++c) {
            const Draws better = edges[c].first.weight(weights);
            const Draws notWorse = edges[c].second.weight(weights);
            for (int draw = 0; draw < DrawsInABlock; ++draw) {
                const double total = weights.before.back()[draw] + weights.prior[draw];
                countHeaviest(results[c], {.better = better[draw],
                                           .equivalent = notWorse[draw] - better[draw],
                                           .worse = total * total - notWorse[draw]});
            }
        }
    }
    for (Equivalence& result : results) {
        for (double* count : {&result.better, &result.equivalent, &result.worse})
            *count /= Blocks * DrawsInABlock;
    }
    return results;
}

} // namespace cawpe
