#include "core/learners/trees/ranked_rows.h"

#include "core/data/splitter.h"
#include "core/learners/trees/radix_sort.h"

#include <bit>

namespace cawpe {
namespace {

/// Ranks columns, and keeps its working space from one to the next.
class Ranker {
public:
    explicit Ranker(std::stop_token stop) : m_stop(std::move(stop)) {}

    template <typename Value>
    RankedColumn rank(std::span<const Value> cells)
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

    RankedColumn rank(const CellStore& store, std::span<const int> rows)
    {
        if (!store.codes.empty() && store.values.size() < rows.size())
            return rankByCodes(store, rows);
        std::vector<double> cells(rows.size());
        std::ranges::transform(rows, cells.begin(), [&](int row) { return store[row]; });
        return rank<double>(cells);
    }

private:
    struct Cell {
        /// It orders as the value does once that is rounded to a float.
        std::uint32_t key;
        int row;
    };

    static std::uint32_t keyOf(double value)
    {
        constexpr double Largest = std::numeric_limits<float>::max();
        constexpr std::uint32_t Sign = 1U << 31;
        const auto bits = std::bit_cast<std::uint32_t>(float(std::clamp(value, -Largest, Largest)));
        return bits ^ (Sign | -(bits >> 31));
    }

    template <typename Value>
    void sortKnown(std::span<const Value> cells)
    {
        m_known.resize(cells.size());
        std::size_t known = 0;
        for (int row = 0; row < std::ssize(cells); ++row) {
            m_known[known] = {.key = keyOf(cells[row]), .row = row};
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

    /// A column keeps its few distinct values in order, so that no fit has to sort them.
    RankedColumn rankByCodes(const CellStore& store, std::span<const int> rows)
    {
        std::vector<double> used(store.values.size(), Missing);
        for (const int row : rows)
            used[store.codes[row]] = store[row];
        RankedColumn column = rank<double>(used);
        std::vector<int> ranks(rows.size());
        std::ranges::transform(rows, ranks.begin(), [&](int row) { return column.ranks[store.codes[row]]; });
        column.hasMissing = std::ranges::max(ranks) == column.missingRank();
        column.ranks = std::move(ranks);
        return column;
    }

    std::stop_token m_stop;
    std::vector<Cell> m_known;
    std::vector<Cell> m_spare;
};

} // namespace

RankedRows::RankedRows(const Rows& rows, const std::stop_token& stop)
    : labels(rows.labels()), classCount(rows.classCount()), facts(factsOf(rows))
{
    Ranker ranker(stop);
    for (int feature = 0; feature < rows.featureCount(); ++feature) {
        const Column& column = rows.column(feature);
        columns.push_back(ranker.rank(column.cells(), rows.indices()));
        columns.back().isCategorical = column.isCategorical();
    }
}

RankedRows::RankedRows(MatrixView cells, std::vector<int> labels, int classes, const std::stop_token& stop)
    : labels(std::move(labels)), classCount(classes)
{
    Ranker ranker(stop);
    for (int feature = 0; feature < cells.rows(); ++feature)
        columns.push_back(ranker.rank(cells.row(feature)));
}

std::vector<WeightedRow> RankedRows::cases(std::span<const double> weights) const
{
    std::vector<WeightedRow> all(rowCount());
    int count = 0;
    for (int row = 0; row < rowCount(); ++row) {
        all[count] = {row, labels[row], weights.empty() ? 1 : weights[row]};
        count += all[count].weight > 0;
    }
    all.resize(count);
    return all;
}

double thresholdBetween(double low, double high)
{
    const double middle = std::midpoint(low, high);
    return middle < high ? middle : low;
}

} // namespace cawpe
