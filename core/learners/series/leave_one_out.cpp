#include "core/learners/series/leave_one_out.h"

#include "core/data/splitter.h"

namespace cawpe {

LeaveOneOutResults::LeaveOneOutResults(std::vector<int> labels, const RowFacts& facts)
    : m_labels(std::move(labels)), m_groups(m_labels.size())
{
    for (const std::vector<int>& group : positionsByGroup(facts, int(m_labels.size()))) {
        for (const int row : group)
            m_groups[row] = group.front();
    }
}

void LeaveOneOutResults::vote(int setting, int row, float say, std::span<float> votes) const
{
    if (const int nearest = m_settings[setting].nearest[row]; nearest != NoNeighbour)
        votes[m_labels[nearest]] += say;
}

void LeaveOneOutResults::add(const std::vector<int>& nearest)
{
    Setting setting{nearest, {}, std::vector<Tally>(nearest.size())};
    for (std::size_t row = 0; row < nearest.size(); ++row) {
        if (nearest[row] == NoNeighbour)
            continue;
        for (Tally* tally : {&setting.all, &setting.touched[m_groups[row]], &setting.touched[m_groups[nearest[row]]]}) {
            ++tally->rows;
            tally->correct += m_labels[nearest[row]] == m_labels[row];
        }
    }
    m_settings.push_back(std::move(setting));
}

double LeaveOneOutResults::accuracy(int setting, int ignoredRow) const
{
    const Tally all = m_settings[setting].all;
    const Tally ignored = ignoredRow == AllRows ? Tally() : m_settings[setting].touched[m_groups[ignoredRow]];
    return all.rows > ignored.rows ? double(all.correct - ignored.correct) / (all.rows - ignored.rows) : 0;
}

int LeaveOneOutResults::best(int ignoredRow) const
{
    int best = 0;
    for (int setting = 1; setting < int(m_settings.size()); ++setting) {
        if (accuracy(setting, ignoredRow) > accuracy(best, ignoredRow))
            best = setting;
    }
    return best;
}

} // namespace cawpe
