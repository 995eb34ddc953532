#include "core/learners/trees/sorted_cases.h"

#include "core/support/error.h"

namespace cawpe {
namespace {

using Entry = SortedCases::Entry;

/// A lowest value with this share of a column's cases gets AnyRow.
constexpr double CommonShare = 0.3;

/// Where each of some consecutive ranges ends.
std::vector<int> endsOf(std::span<const int> sizes)
{
    std::vector<int> ends(sizes.size());
    std::inclusive_scan(sizes.begin(), sizes.end(), ends.begin());
    return ends;
}

/// Each entry is written to both sides, so there is no branch to mispredict.
void divideInTwo(std::span<Entry> entries, Entry* firstNamed, int leftSize, const int* branchOfRow, Entry* spare)
{
    const Entry unnamed = entries.front();
    Entry* const end = entries.data() + entries.size();
    Entry* left = firstNamed;
    Entry* right = spare;
    for (const Entry entry : std::span(firstNamed, end)) {
        const int branch = branchOfRow[entry.row];
        *left = *right = entry;
        left += 1 - branch;
        right += branch;
    }
    Entry* const middle = entries.data() + leftSize;
    if (left != middle)
        std::copy(firstNamed, left, middle - (left - firstNamed));
    std::fill(middle, std::copy_backward(spare, right, end), unnamed);
}

void divideInMany(std::span<Entry> entries, Entry* firstNamed, std::span<const int> sizes, const int* branchOfRow,
                  Entry* spare)
{
    std::vector<int> ends = endsOf(sizes);
    std::fill_n(spare, entries.size(), entries.front());
    for (const Entry* after = entries.data() + entries.size(); after != firstNamed; --after)
        spare[--ends[branchOfRow[after[-1].row]]] = after[-1];
    std::copy_n(spare, entries.size(), entries.begin());
}

/// A counting sort.
std::vector<Entry> sortedEntries(const RankedColumn& column, std::span<const WeightedRow> cases)
{
    std::vector<int> sizes(column.missingRank());
    for (const WeightedRow& item : cases)
        ++sizes[column.ranks[item.row]];
    std::vector<int> ends = endsOf(sizes);
    std::vector<Entry> sorted(cases.size());
    for (const WeightedRow& item : cases) {
        const int rank = column.ranks[item.row];
        sorted[--ends[rank]] = {.rank = rank, .row = item.row};
    }
    if (sizes.front() >= CommonShare * double(cases.size()))
        std::fill_n(sorted.begin(), sizes.front(), Entry{.rank = 0, .row = SortedCases::AnyRow});
    return sorted;
}

} // namespace

SortedCases::SortedCases(const RankedRows& data, std::span<const WeightedRow> cases, const std::stop_token& stop)
    : m_spare(cases.size())
{
    for (const RankedColumn& column : data.columns) {
        throwIfStopped(stop);
        m_columns.push_back(column.isCategorical ? std::vector<Entry>() : sortedEntries(column, cases));
    }
}

std::size_t SortedCases::unnamedCount(std::span<const Entry> entries)
{
    if (entries.front().row != AnyRow)
        return 0;
    return std::ranges::partition_point(entries, [](Entry entry) { return entry.row == AnyRow; }) - entries.begin();
}

void SortedCases::divide(std::size_t first, std::span<const int> branchSizes, std::span<const int> branchOfRow)
{
    const int count = std::accumulate(branchSizes.begin(), branchSizes.end(), 0);
    for (std::vector<Entry>& column : m_columns) {
        if (column.empty() || column[first].rank == column[first + count - 1].rank)
            continue;
        const std::span<Entry> entries = std::span(column).subspan(first, count);
        Entry* firstNamed = &entries[unnamedCount(entries)];
        if (branchSizes.size() == 2)
            divideInTwo(entries, firstNamed, branchSizes.front(), branchOfRow.data(), m_spare.data());
        else
            divideInMany(entries, firstNamed, branchSizes, branchOfRow.data(), m_spare.data());
    }
}

} // namespace cawpe
