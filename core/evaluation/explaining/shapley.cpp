#include "core/evaluation/explaining/shapley.h"

namespace cawpe {
namespace {

/// Of the made-up rows, and of one member's probabilities for them.
constexpr double MostCellsInCoalitions = 4e6;

/// Evenly spaced over the rows in the order of their classes, so that few of them give the right base rate.
std::vector<int> backgroundRows(const Rows& background, int count, Seed seed)
{
    std::vector<int> positions = indices(background.size());
    Rng(seed).shuffle(positions);
    std::ranges::stable_sort(positions, {}, [&](int position) { return background.label(position); });
    std::vector<int> rows;
    for (int i = 0; i < count; ++i)
        rows.push_back(background.indices()[positions[std::size_t((i + 0.5) * background.size() / count)]]);
    return rows;
}

} // namespace

ShapleySample::ShapleySample(const Dataset& explained, const Rows& background, int samples, Seed seed)
    : m_groups(featureGroups(background.data()))
{
    const int steps = int(m_groups.size()) + 1;
    const double cellsOfAPair = 2.0 * steps * std::max(background.featureCount(), background.classCount());
    const int pairs = std::clamp(int(MostCellsInCoalitions / cellsOfAPair), 1, samples / 2);
    Rng rng(seed.named("orders"));
    std::vector<int> starts;
    for (const int row : backgroundRows(background, pairs, seed)) {
        std::vector<int> order = indices(steps - 1);
        rng.shuffle(order);
        m_orders.push_back(order);
        m_orders.emplace_back(order.rbegin(), order.rend());
        starts.insert(starts.end(), std::size_t(2) * steps, row);
    }
    m_rows = background.data().withRows(starts);
    for (int group = 0; group < std::ssize(m_groups); ++group) {
        for (int feature = m_groups[group].first; feature < m_groups[group].first + m_groups[group].count; ++feature) {
            std::vector<double> cells;
            for (const std::vector<int>& order : m_orders) {
                const auto stepsBefore = 1 + (std::ranges::find(order, group) - order.begin());
                cells.insert(cells.end(), stepsBefore, (*m_rows.features[feature])[int(cells.size())]);
                cells.insert(cells.end(), steps - stepsBefore, (*explained.features[feature])[0]);
            }
            m_rows.features[feature] = m_rows.features[feature]->withValues(std::move(cells));
        }
    }
}

Attribution ShapleySample::attribute(MatrixView probabilities, int label) const
{
    const auto samples = double(m_orders.size());
    Attribution found{.contributions = std::vector<double>(m_groups.size())};
    int row = 0;
    for (const std::vector<int>& order : m_orders) {
        found.base += probabilities(row, label) / samples;
        for (const int group : order) {
            found.contributions[group] += (double(probabilities(row + 1, label)) - probabilities(row, label)) / samples;
            ++row;
        }
        found.probability += probabilities(row++, label) / samples;
    }
    return found;
}

} // namespace cawpe
