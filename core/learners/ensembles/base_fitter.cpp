#include "core/learners/ensembles/base_fitter.h"

#include <set>

namespace cawpe {
namespace {

std::vector<int> sampleByWeight(std::span<const double> weights, Seed seed)
{
    std::vector<double> cumulative(weights.size());
    std::partial_sum(weights.begin(), weights.end(), cumulative.begin());
    Rng rng(seed);
    std::vector<int> positions(weights.size());
    for (int& position : positions) {
        const double drawn = rng.uniform() * cumulative.back();
        position = int(std::upper_bound(cumulative.begin(), cumulative.end() - 1, drawn) - cumulative.begin());
    }
    return positions;
}

} // namespace

BaseFitter::BaseFitter(const Learner& base, const Rows& train, const std::stop_token& stop)
    : m_base(base), m_tree(dynamic_cast<const TreeLearner*>(&base)), m_train(train), m_stop(stop)
{
    if (m_tree)
        m_ranked.emplace(train, stop);
}

ModelPtr BaseFitter::fitTo(std::span<const int> positions, Seed seed) const
{
    throwIfStopped(m_stop);
    if (m_base.tunesItself()) {
        const std::set<int> distinct(positions.begin(), positions.end());
        return m_base.fit(m_train.subset(std::vector(distinct.begin(), distinct.end())), seed, m_stop);
    }
    if (!m_tree)
        return m_base.fit(m_train.subset(positions), seed, m_stop);
    std::vector<double> counts(m_train.size());
    for (const int position : positions)
        ++counts[position];
    return m_tree->grow(*m_ranked, m_ranked->cases(counts), seed, m_stop);
}

std::vector<ModelPtr> BaseFitter::fitEach(const RowDraw& draw, int members, Seed seed) const
{
    std::vector<ModelPtr> fitted(members);
    for (int member = 0; member < members; ++member)
        fitted[member] = fitTo(draw(member), seed.child(member));
    return fitted;
}

ModelPtr BaseFitter::fitWeighted(std::span<const double> weights, Seed seed) const
{
    if (!m_tree)
        return fitTo(sampleByWeight(weights, seed.child(0)), seed.child(1));
    throwIfStopped(m_stop);
    std::vector<WeightedRow> cases = m_ranked->cases(weights);
    for (WeightedRow& item : cases)
        item.weight *= m_train.size();
    return m_tree->grow(*m_ranked, std::move(cases), seed, m_stop);
}

Cost BaseFitter::cost(const Learner& base, const Shape& shape, int members, double share)
{
    Shape drawn = shape;
    drawn.rows = std::max(1.0, share * shape.rows);
    const auto* tree = dynamic_cast<const TreeLearner*>(&base);
    const Cost once = tree ? rankingCost(shape) : Cost{0, 0};
    const Cost each = tree ? tree->growingCost(drawn) : base.cost(drawn);
    // A model keeps at most about a copy of its inputs, whatever its fit needed for a while.
    const double kept = std::min(each.bytes, 4 * drawn.rows * std::max(shape.inputs, 8.0));
    // There are three tables of probabilities: the sums, one member's, and those out of the bag.
    return {once.seconds + members * each.seconds,
            once.bytes + each.bytes + members * kept + 3 * probabilityBytes(shape)};
}

} // namespace cawpe
