#include "core/learners/series/trials.h"

namespace cawpe {

void Trials::add(std::vector<int> nearest)
{
    int correct = 0;
    for (std::size_t row = 0; row < nearest.size(); ++row)
        correct += m_labels[nearest[row]] == m_labels[row];
    m_correct.push_back(correct);
    m_nearest.push_back(std::move(nearest));
}

int Trials::correct(int setting, int ignoredRow) const
{
    return m_correct[setting] - (ignoredRow != AllRows && answer(setting, ignoredRow) == m_labels[ignoredRow]);
}

double Trials::accuracy(int setting, int ignoredRow) const
{
    return correct(setting, ignoredRow) / double(m_labels.size() - (ignoredRow != AllRows));
}

int Trials::best(int ignoredRow) const
{
    int best = 0;
    for (int setting = 1; setting < int(m_correct.size()); ++setting) {
        if (correct(setting, ignoredRow) > correct(best, ignoredRow))
            best = setting;
    }
    return best;
}

} // namespace cawpe
