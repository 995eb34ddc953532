#include "core/learners/tuning/contest.h"

#include "core/data/sampling.h"
#include "core/statistics/intervals.h"

namespace cawpe {
namespace {

/// An entrant is dropped once it trails the leader with this two-sided p-value. A lax one suits a search.
constexpr double HopelessP = 0.15;

} // namespace

Contest::Contest(Rows rows, int folds, Rules rules, Seed seed, std::stop_token stop)
    : m_rows(std::move(rows)), m_rules(rules), m_seed(seed), m_stop(std::move(stop)),
      m_heldOut(m_rows.size(), m_rows.classCount())
{
    const std::vector<int> foldOf = stratifiedFolds(m_rows.labels(), folds, seed.named("folds"));
    for (int fold = 0; fold < std::min(folds, m_rows.size()); ++fold)
        m_folds.push_back({positionsInFold(foldOf, fold), positionsOutsideFold(foldOf, fold)});
}

Contest::Result Contest::enter(const Learner& learner)
{
    throwIfStopped(m_stop);
    const bool oneFit = learner.estimatesItself();
    const Matrix own = oneFit ? learner.fit(m_rows, m_seed, m_stop)->heldOut() : Matrix();
    std::vector<Matrix> predictions;
    std::vector<double> losses;
    for (int fold = 0; fold < std::ssize(m_folds); ++fold) {
        if (!oneFit && isHopeless(losses))
            return {false, fold};
        const std::vector<int>& inside = m_folds[fold].inside;
        predictions.push_back(oneFit ? pickRows(own, inside) : predictFold(learner, fold));
        for (int i = 0; i < std::ssize(inside); ++i)
            losses.push_back(lossOf(predictions.back().row(i), m_rows.label(inside[i])));
    }
    return {rank(predictions, std::move(losses)), oneFit ? 1 : int(m_folds.size())};
}

Matrix Contest::predictFold(const Learner& learner, int fold) const
{
    const Fold& parts = m_folds[fold];
    if (parts.outside.empty())
        return {int(parts.inside.size()), m_rows.classCount(), 1.0F / float(m_rows.classCount())};
    return learner.fit(m_rows.subset(parts.outside), m_seed.child(fold), m_stop)
        ->predict(m_rows.subset(parts.inside), m_stop);
}

double Contest::lossOf(std::span<const float> probabilities, int label) const
{
    const double error = argMax(probabilities) != label;
    if (m_rules == Rules::Exhaustive)
        return error;
    const double squares = std::inner_product(probabilities.begin(), probabilities.end(), probabilities.begin(), 0.0);
    return error + squares - 2 * probabilities[label] + 1;
}

bool Contest::isHopeless(const std::vector<double>& losses) const
{
    if (m_rules == Rules::Exhaustive || m_leaderLosses.empty())
        return false;
    std::vector<double> gaps(losses.size());
    std::ranges::transform(losses, m_leaderLosses, gaps.begin(), std::minus());
    const Difference behind = pairedDifference(gaps);
    return behind.interval.value > 0 && behind.p < HopelessP;
}

bool Contest::rank(const std::vector<Matrix>& predictions, std::vector<double> losses)
{
    const double total = std::accumulate(losses.begin(), losses.end(), 0.0);
    auto first = losses.begin();
    for (std::size_t index = 0; index < m_folds.size(); ++index) {
        Fold& fold = m_folds[index];
        const auto last = first + std::ssize(fold.inside);
        const double outside = std::accumulate(losses.begin(), first, 0.0) + std::accumulate(last, losses.end(), 0.0);
        first = last;
        if (!(outside < fold.leastLossOutside))
            continue;
        fold.leastLossOutside = outside;
        setPickedRows(m_heldOut, fold.inside, predictions[index]);
    }
    if (!(total < m_leastLoss))
        return false;
    m_leastLoss = total;
    m_leaderLosses = std::move(losses);
    return true;
}

} // namespace cawpe
