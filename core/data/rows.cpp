#include "core/data/rows.h"

#include "core/support/matrix.h"

namespace cawpe {

Rows::Rows(const Dataset& data) : Rows(data, cawpe::indices(data.rowCount())) {}

std::vector<int> Rows::labels() const
{
    std::vector<int> labels(size());
    for (int i = 0; i < size(); ++i)
        labels[i] = label(i);
    return labels;
}

std::vector<int> Rows::classCounts() const
{
    std::vector<int> counts(classCount());
    for (int i = 0; i < size(); ++i)
        ++counts[label(i)];
    return counts;
}

Rows Rows::subset(std::span<const int> positions) const
{
    std::vector<int> chosen(positions.size());
    std::ranges::transform(positions, chosen.begin(), [this](int i) { return m_indices[i]; });
    return {*m_data, std::move(chosen)};
}

} // namespace cawpe
