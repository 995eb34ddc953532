#include "core/learners/tuning/contest.h"

#include "core/data/splitter.h"
#include "core/statistics/intervals.h"

#include <map>

namespace cawpe {
namespace {

/// An entrant is dropped once it trails the leader with this two-sided p-value. A lax one suits a search.
constexpr double HopelessP = 0.15;
/// The best of many entrants beats the first by chance alone at any usual level, so this one is strict.
constexpr double ClearWinP = 0.002;

} // namespace

Contest::Contest(Rows rows, int folds, Rules rules, Seed seed, std::stop_token stop)
    : m_rows(std::move(rows)), m_rules(rules), m_seed(seed), m_stop(std::move(stop))
{
    const Folds dealt(m_rows, folds, seed.named("folds"));
    const RowFacts facts = factsOf(m_rows);
    for (int fold = 0; fold < dealt.count(); ++fold) {
        m_folds.push_back({.test = dealt.test(fold), .train = dealt.train(fold), .first = std::ssize(m_groups)});
        for (const int row : m_folds.back().test)
            m_groups.push_back(facts.groups.empty() ? int(m_groups.size()) : facts.groups[row]);
    }
}

Contest::Result Contest::enter(const Learner& learner)
{
    throwIfStopped(m_stop);
    const bool oneFit = learner.estimatesItself() && m_rows.data().facts.times.empty();
    const bool mayDrop = !oneFit && m_rules == Rules::Race && m_leader;
    const Matrix own = oneFit ? learner.fit(m_rows, m_seed, m_stop)->heldOut() : Matrix();
    Trial trial;
    for (int fold = 0; fold < std::ssize(m_folds); ++fold) {
        if (mayDrop && trailingP(trial.losses, m_leader->losses, nullptr) < HopelessP)
            return {.leads = false, .fits = fold};
        const std::vector<int>& test = m_folds[fold].test;
        trial.predictions.push_back(oneFit ? pickRows(own, test) : predictFold(learner, fold));
        for (int i = 0; i < std::ssize(test); ++i) {
            const std::span<const float> probabilities = trial.predictions.back().row(i);
            trial.losses.push_back(lossOf(probabilities, m_rows.label(test[i])));
            trial.errors.push_back(argMax(probabilities) != m_rows.label(test[i]));
        }
    }
    return {.leads = rank(std::make_shared<const Trial>(std::move(trial))), .fits = oneFit ? 1 : int(m_folds.size())};
}

Matrix Contest::heldOut() const
{
    Matrix all(m_rows.size(), m_rows.classCount(), 1.0F / float(m_rows.classCount()));
    for (std::size_t index = 0; m_first && index < m_folds.size(); ++index) {
        const Fold& fold = m_folds[index];
        const bool isBeaten = trailingP(m_first->errors, fold.bestElsewhere->errors, &fold) < ClearWinP;
        setPickedRows(all, fold.test, (isBeaten ? fold.bestElsewhere : m_first)->predictions[index]);
    }
    return all;
}

Matrix Contest::predictFold(const Learner& learner, int fold) const
{
    const Fold& parts = m_folds[fold];
    if (parts.train.empty())
        return {int(parts.test.size()), m_rows.classCount(), 1.0F / float(m_rows.classCount())};
    return learner.fit(m_rows.subset(parts.train), m_seed.child(fold), m_stop)
        ->predict(m_rows.subset(parts.test), m_stop);
}

double Contest::lossOf(std::span<const float> probabilities, int label) const
{
    const double error = argMax(probabilities) != label;
    if (m_rules == Rules::Exhaustive)
        return error;
    const double squares = std::inner_product(probabilities.begin(), probabilities.end(), probabilities.begin(), 0.0);
    return error + squares - 2 * probabilities[label] + 1;
}

double Contest::trailingP(std::span<const double> losses, std::span<const double> others, const Fold* skipped) const
{
    std::map<int, double> byGroup;
    for (std::ptrdiff_t i = 0; i < std::ssize(losses); ++i) {
        if (!skipped || i < skipped->first || i >= skipped->first + std::ssize(skipped->test))
            byGroup[m_groups[i]] += losses[i] - others[i];
    }
    std::vector<double> gaps;
    for (const auto& [group, gap] : byGroup)
        gaps.push_back(gap);
    const Difference behind = pairedDifference(gaps);
    return behind.interval.value > 0 ? behind.p : 1;
}

bool Contest::rank(const TrialPtr& trial)
{
    const std::vector<double>& losses = trial->losses;
    if (!m_first)
        m_first = trial;
    for (Fold& fold : m_folds) {
        const auto first = losses.begin() + fold.first;
        const double elsewhere = std::accumulate(losses.begin(), first, 0.0) +
                                 std::accumulate(first + std::ssize(fold.test), losses.end(), 0.0);
        if (!fold.bestElsewhere || elsewhere < fold.leastLossElsewhere) {
            fold.leastLossElsewhere = elsewhere;
            fold.bestElsewhere = trial;
        }
    }
    const double total = std::accumulate(losses.begin(), losses.end(), 0.0);
    if (!(total < m_leastLoss))
        return false;
    m_leastLoss = total;
    m_leader = trial;
    return true;
}

} // namespace cawpe
