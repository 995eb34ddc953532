#include "core/learners/trees/sorted_cases.h"

#include "core/support/error.h"

namespace cawpe {
namespace {

using Entry = SortedCases::Entry;

/// A counting sort, which keeps the order of equal keys.
template <typename Key>
void scatter(std::span<const Entry> from, int keys, Key keyOf, std::span<Entry> to)
{
    std::vector<int> places(keys);
    for (const Entry entry : from)
        ++places[keyOf(entry)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
    for (const Entry entry : from)
        to[places[keyOf(entry)]++] = entry;
}

/// Each entry is written to both sides, so there is no branch to mispredict.
void divideInTwo(std::span<Entry> entries, const int* branchOfRow, Entry* spare)
{
    Entry* left = entries.data();
    Entry* right = spare;
    for (const Entry entry : entries) {
        const int branch = branchOfRow[entry.row];
        *left = *right = entry;
        left += 1 - branch;
        right += branch;
    }
    std::copy(spare, right, left);
}

} // namespace

SortedCases::SortedCases(const RankedRows& data, std::span<const WeightedRow> cases, const std::stop_token& stop)
    : m_spare(cases.size())
{
    for (const RankedColumn& column : data.columns) {
        throwIfStopped(stop);
        std::vector<Entry>& sorted = m_columns.emplace_back(column.isCategorical ? 0 : cases.size());
        if (column.isCategorical)
            continue;
        std::ranges::transform(cases, m_spare.begin(), [&](const WeightedRow& item) {
            return Entry{.rank = column.ranks[item.row], .row = item.row};
        });
        scatter(
            m_spare, column.missingRank(), [](Entry entry) { return entry.rank; }, sorted);
    }
}

void SortedCases::divide(std::size_t first, std::size_t count, std::span<const int> branchOfRow, int branches)
{
    for (std::vector<Entry>& column : m_columns) {
        if (column.empty() || column[first].rank == column[first + count - 1].rank)
            continue;
        const std::span<Entry> entries = std::span(column).subspan(first, count);
        if (branches == 2) {
            divideInTwo(entries, branchOfRow.data(), m_spare.data());
        } else {
            scatter(
                entries, branches, [&](Entry entry) { return branchOfRow[entry.row]; }, m_spare);
            std::copy_n(m_spare.begin(), count, entries.begin());
        }
    }
}

} // namespace cawpe
