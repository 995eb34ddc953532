#include "core/evaluation/scores.h"

#include "core/metrics/class_tally.h"

namespace cawpe {
namespace {

/// Rows near in time err alike, so the held-out rows count as this many blocks.
constexpr int TimeBlocks = 10;

double testToTrainRatio(const Plan& plan)
{
    return double(plan.caseCount(0)) / double(plan.splits().front().train.size());
}

std::vector<double> minus(std::vector<double> a, const std::vector<double>& b)
{
    std::ranges::transform(a, b, a.begin(), std::minus());
    return a;
}

std::vector<double> defined(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return values;
}

/// The rows that a share of 0 or 1 rests on.
int rowsBehind(Metric metric, const ClassTally& tally, int positive)
{
    if (metric == Metric::Accuracy)
        return int(tally.rowCount());
    if (metric == Metric::Specificity)
        return int(tally.rowCount() - tally.actual[positive]);
    if (metric == Metric::Precision || metric == Metric::Sensitivity)
        return int((metric == Metric::Precision ? tally.called : tally.actual)[positive]);
    std::vector<double> present = tally.actual;
    std::erase(present, 0);
    return int(std::ranges::min(present) * double(present.size()));
}

/// The answer that scores best if it is given for every row.
int bestSingleAnswer(const std::vector<int>& counts, const Goal& goal)
{
    std::vector<float> merits;
    for (int answer = 0; answer < std::ssize(counts); ++answer) {
        ClassTally tally(int(counts.size()));
        for (int label = 0; label < std::ssize(counts); ++label)
            tally.add(label, answer, counts[label]);
        const double value = countsAnswers(goal.metric) ? tally.score(goal.metric, goal) : counts[answer];
        merits.push_back(float(goal.metric == Metric::Cost ? -value : value));
    }
    return argMax(merits);
}

} // namespace

std::vector<int> unitsOf(const Plan& plan)
{
    const RowFacts facts = plan.data().facts.withRows(plan.caseRows());
    if (facts.times.empty())
        return facts.groups;
    std::vector<int> sorted = facts.times;
    std::ranges::sort(sorted);
    std::vector<int> blocks;
    for (const int time : facts.times)
        blocks.push_back(
            int((std::ranges::lower_bound(sorted, time) - sorted.begin()) * TimeBlocks / plan.caseCount()));
    return blocks;
}

std::vector<Scored> Scorer::partsOf(CaseAnswers answers) const
{
    std::vector<Scored> parts;
    for (int split = 0; split < m_plan.splitCount(); ++split) {
        const int first = m_plan.firstCase(split);
        const int count = m_plan.caseCount(split);
        parts.push_back({.labels = std::span(m_plan.caseLabels()).subspan(first, count),
                         .probabilities = answers.probabilities.slice(first, count),
                         .decided = answers.decided.empty() ? answers.decided : answers.decided.subspan(first, count)});
    }
    return parts;
}

std::vector<int> Scorer::classCounts(Metric metric) const
{
    if (metric != Metric::Auc)
        return {};
    return (m_plan.protocol().kind == Protocol::Kind::Resamples ? m_plan.trainRows(0) : Rows(m_plan.data()))
        .classCounts();
}

std::vector<double> Scorer::splitScores(Metric metric, CaseAnswers answers) const
{
    const std::vector<Scored> parts = partsOf(answers);
    std::vector<double> scores;
    for (int split = 0; split < m_plan.splitCount(); ++split) {
        const std::vector<int> counts =
            metric == Metric::Auc ? m_plan.trainRows(split).classCounts() : std::vector<int>();
        scores.push_back(pooledScore(metric, {parts[split]}, counts, m_goal));
    }
    return scores;
}

std::vector<double> Scorer::influences(Metric metric, CaseAnswers answers) const
{
    return rowInfluences(metric, partsOf(answers), classCounts(metric), m_goal);
}

double Scorer::score(Metric metric, CaseAnswers answers) const
{
    if (m_plan.protocol().kind == Protocol::Kind::Resamples)
        return meanOfDefined(splitScores(metric, answers));
    return pooledScore(metric, partsOf(answers), classCounts(metric), m_goal);
}

Interval Scorer::interval(Metric metric, CaseAnswers answers) const
{
    Interval found{.value = score(metric, answers)};
    if (!m_plan.casesAreDistinct()) {
        const Interval overSplits =
            correctedT(defined(splitScores(metric, answers)), testToTrainRatio(m_plan)).interval;
        found.low = found.value - (overSplits.value - overSplits.low);
        found.high = found.value + (overSplits.high - overSplits.value);
    } else if (const Spread spread = Spread::of(influences(metric, answers), unitsOf(m_plan)); isProportion(metric)) {
        ClassTally tally(m_plan.data().classCount());
        tally.add({m_plan.caseLabels(), answers.probabilities, answers.decided});
        found = spread.aroundShare(found.value, rowsBehind(metric, tally, m_goal.positive));
    } else {
        found = spread.around(found.value).interval;
    }
    const double least = metric == Metric::Mcc ? -1 : 0;
    const double most = higherIsBetter(metric) ? 1 : HUGE_VAL;
    return {found.value, std::clamp(found.low, least, most), std::clamp(found.high, least, most)};
}

Difference Scorer::difference(Metric metric, CaseAnswers a, CaseAnswers b) const
{
    if (!m_plan.casesAreDistinct())
        return correctedT(defined(minus(splitScores(metric, a), splitScores(metric, b))), testToTrainRatio(m_plan));
    const Spread spread = Spread::of(minus(influences(metric, a), influences(metric, b)), unitsOf(m_plan));
    Difference found = spread.around(score(metric, a) - score(metric, b));
    if (metric == Metric::Accuracy && !spread.isClustered) {
        std::array<int, 3> rightByMore{};
        for (int i = 0; i < m_plan.caseCount(); ++i) {
            const auto isRight = [&](CaseAnswers of) {
                return int((of.decided.empty() ? argMax(of.probabilities.row(i)) : of.decided[i]) ==
                           m_plan.caseLabels()[i]);
            };
            ++rightByMore[1 + isRight(a) - isRight(b)];
        }
        found.p = mcNemarP(rightByMore.back(), rightByMore.front());
    }
    return found;
}

double Scorer::baseline(Metric metric) const
{
    Goal goal = m_goal;
    goal.metric = metric;
    // Holding out one row, or a few subjects, makes their class the rarer in training, and the baseline falsely low.
    const RowFacts& facts = m_plan.data().facts;
    const bool isLopsided = m_plan.protocol().kind == Protocol::Kind::LeaveOneOut ||
                            (m_plan.isCrossValidation() && !facts.groups.empty() && facts.times.empty());
    Matrix shares(m_plan.caseCount(), m_plan.data().classCount());
    std::vector<int> decided;
    for (int split = 0; split < m_plan.splitCount(); ++split) {
        const std::vector<int> counts = (isLopsided ? Rows(m_plan.data()) : m_plan.trainRows(split)).classCounts();
        for (int i = 0; i < m_plan.caseCount(split); ++i)
            std::ranges::copy(counts, shares.row(m_plan.firstCase(split) + i).begin());
        decided.insert(decided.end(), m_plan.caseCount(split), bestSingleAnswer(counts, goal));
    }
    normaliseRows(shares);
    return score(metric, {shares, decided});
}

double score(const Plan& plan, Metric metric, MatrixView cases)
{
    return Scorer(plan, {}).score(metric, {cases});
}

} // namespace cawpe
