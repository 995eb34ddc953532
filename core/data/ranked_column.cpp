#include "core/data/ranked_column.h"

#include "core/support/radix_sort.h"

#include <algorithm>
#include <bit>

namespace cawpe {
namespace {

std::uint32_t sortingKey(double value)
{
    constexpr double Largest = std::numeric_limits<float>::max();
    constexpr std::uint32_t Sign = 1U << 31;
    const auto bits = std::bit_cast<std::uint32_t>(float(std::clamp(value, -Largest, Largest)));
    return bits ^ (Sign | -(bits >> 31));
}

} // namespace

template <typename Value>
void Ranker::sortKnown(std::span<const Value> cells)
{
    m_known.resize(cells.size());
    std::size_t known = 0;
    for (int row = 0; row < std::ssize(cells); ++row) {
        m_known[known] = {.key = sortingKey(cells[row]), .row = row};
        known += !std::isnan(cells[row]);
    }
    m_known.resize(known);
    if (!std::ranges::is_sorted(m_known, {}, &Cell::key))
        radixSort(m_known, &Cell::key, m_spare, m_stop);
    const auto valueOf = [&](Cell cell) { return cells[cell.row]; };
    // Only doubles that round to one float can be out of order.
    for (auto next = m_known.begin();
         (next = std::ranges::is_sorted_until(next, m_known.end(), {}, valueOf)) != m_known.end();) {
        const auto first = std::ranges::lower_bound(m_known, next->key, {}, &Cell::key);
        next = std::ranges::upper_bound(m_known, next->key, {}, &Cell::key);
        std::ranges::sort(first, next, {}, valueOf);
    }
}

template <typename Value>
RankedColumn Ranker::rankCells(std::span<const Value> cells)
{
    sortKnown(cells);
    RankedColumn column{.values = std::vector<double>(m_known.size()), .ranks = std::vector(cells.size(), -1)};
    int last = -1;
    double previous = Missing;
    for (const Cell cell : m_known) {
        last += cells[cell.row] != previous;
        column.values[last] = previous = cells[cell.row];
        column.ranks[cell.row] = last;
    }
    column.values.resize(last + 1);
    column.values.shrink_to_fit();
    column.hasMissing = m_known.size() < cells.size();
    if (column.hasMissing)
        std::ranges::replace(column.ranks, -1, column.missingRank());
    return column;
}

/// A column keeps its few distinct values in order, so that no fit has to sort them.
RankedColumn Ranker::rankByCodes(std::span<const double> values, std::span<const std::uint16_t> codes)
{
    std::vector<double> used(values.size(), Missing);
    for (const std::uint16_t code : codes)
        used[code] = values[code];
    RankedColumn column = rankCells<double>(used);
    std::vector<int> ranks(codes.size());
    std::ranges::transform(codes, ranks.begin(), [&](std::uint16_t code) { return column.ranks[code]; });
    column.hasMissing = std::ranges::max(ranks) == column.missingRank();
    column.ranks = std::move(ranks);
    return column;
}

RankedColumn Ranker::rank(const Column& column)
{
    const CellStore& store = column.cells();
    RankedColumn ranked =
        store.codes.empty() ? rankCells<double>(store.values) : rankByCodes(store.values, store.codes);
    ranked.isCategorical = column.isCategorical();
    return ranked;
}

RankedColumn Ranker::rank(const Column& column, std::span<const int> rows)
{
    const CellStore& store = column.cells();
    RankedColumn ranked;
    if (!store.codes.empty() && store.values.size() < rows.size()) {
        std::vector<std::uint16_t> codes(rows.size());
        std::ranges::transform(rows, codes.begin(), [&](int row) { return store.codes[row]; });
        ranked = rankByCodes(store.values, codes);
    } else {
        std::vector<double> cells(rows.size());
        std::ranges::transform(rows, cells.begin(), [&](int row) { return store[row]; });
        ranked = rankCells<double>(cells);
    }
    ranked.isCategorical = column.isCategorical();
    return ranked;
}

RankedColumn Ranker::rank(std::span<const float> cells)
{
    return rankCells(cells);
}

} // namespace cawpe
