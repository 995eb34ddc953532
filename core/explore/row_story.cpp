#include "core/explore/row_story.h"

#include "core/data/summary.h"
#include "core/support/text.h"

namespace cawpe {

RowStory::RowStory(const Outcome& outcome, int caseIndex)
    : m_outcome(outcome), m_case(caseIndex), m_split(outcome.plan().splitOfCase(caseIndex))
{
    for (const Member& member : outcome.set.members)
        m_members.push_back(member.predictions->test.view().slice(caseIndex, 1));
}

Matrix RowStory::blended(double alpha, VoteKind voteKind) const
{
    return blend(m_members, cawpeWeights(m_outcome.set.merits(m_split), alpha), voteKind, combiner().memberRules);
}

std::vector<RowStory::Flip> RowStory::flips() const
{
    const auto answerAt = [this](double alpha) { return combiner().rule.decide(blended(alpha).row(0)); };
    std::vector<Flip> flips;
    int answer = answerAt(0);
    double low = 0;
    for (double step = 0.25; step < 2000; step *= 1.2) {
        if (answerAt(step) != answer) {
            double high = step;
            for (int halving = 0; halving < 20; ++halving)
                (answerAt((low + high) / 2) == answer ? low : high) = (low + high) / 2;
            answer = answerAt(high);
            flips.push_back({high, answer});
        }
        low = step;
    }
    if (answerAt(InfiniteAlpha) != answer)
        flips.push_back({InfiniteAlpha, answerAt(InfiniteAlpha)});
    return flips;
}

std::vector<int> RowStory::contenders(int most) const
{
    std::vector<float> peak(combined().begin(), combined().end());
    for (const MatrixView member : m_members)
        std::ranges::transform(peak, member.row(0), peak.begin(), [](float a, float b) { return std::max(a, b); });
    peak[decided()] = 2;
    peak[truth()] = 3;
    std::vector<int> classes = indices(int(peak.size()));
    std::ranges::stable_sort(classes, std::greater(), [&](int label) { return peak[label]; });
    classes.resize(std::min<std::size_t>(most, classes.size()));
    while (classes.size() > 2 && peak[classes.back()] < 0.02)
        classes.pop_back();
    return classes;
}

QString RowStory::heading() const
{
    const Dataset& data = m_outcome.data();
    const int row = m_outcome.plan().caseRows()[m_case];
    return fill(tr("%1, truly %2"), rowName(data, row), data.classes[truth()]);
}

QString RowStory::whoCarriedIt() const
{
    std::vector<int> order = indices(int(m_members.size()));
    std::ranges::stable_sort(order, std::greater(),
                             [&](int j) { return (weights().empty() ? 1 : weights()[j]) * ofMember(j)[decided()]; });
    QStringList backers;
    QStringList others;
    for (const int j : order)
        (combiner().memberRules[j].decide(ofMember(j)) == decided() ? backers : others)
            << m_outcome.set.members[j].name;
    const QString answer =
        fill(decided() == truth() ? tr("%1, rightly") : tr("%1, wrongly"), m_outcome.data().classes[decided()]);
    if (others.isEmpty())
        return fill(tr("Every member chose %1."), answer);
    if (backers.isEmpty())
        return fill(tr("The answer is %1, though it was no member's first choice."), answer);
    const QString pattern = backers.size() < others.size() ? tr("%1 carried it for %2, though outnumbered by %3.")
                                                           : tr("%1 carried it for %2, against %3.");
    return fill(pattern, listed(backers, 4), answer, listed(others, 4));
}

} // namespace cawpe
