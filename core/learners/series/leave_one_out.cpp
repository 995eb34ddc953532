#include "core/learners/series/leave_one_out.h"

namespace cawpe {

void LeaveOneOutResults::add(const std::vector<int>& nearest)
{
    Setting setting{nearest, {}, std::vector<Tally>(nearest.size())};
    for (std::size_t row = 0; row < nearest.size(); ++row) {
        for (Tally* tally : {&setting.all, &setting.touched[row], &setting.touched[nearest[row]]}) {
            ++tally->rows;
            tally->correct += m_labels[nearest[row]] == m_labels[row];
        }
    }
    m_settings.push_back(std::move(setting));
}

double LeaveOneOutResults::accuracy(int setting, int ignoredRow) const
{
    const Tally all = m_settings[setting].all;
    const Tally ignored = ignoredRow == AllRows ? Tally() : m_settings[setting].touched[ignoredRow];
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
