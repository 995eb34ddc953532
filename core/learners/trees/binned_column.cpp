#include "core/learners/trees/binned_column.h"

namespace cawpe {

BinnedColumn binned(const RankedColumn& column, int bins)
{
    std::vector<int> counts(column.missingRank() + 1);
    for (const int rank : column.ranks)
        ++counts[rank];
    BinnedColumn result;
    std::vector<std::uint16_t> binOf(counts.size());
    int binsLeft = column.isCategorical ? MostBins : bins;
    int rowsLeft = int(column.ranks.size()) - counts.back();
    int room = 0;
    for (int rank = 0; rank < column.missingRank(); ++rank) {
        if (binsLeft > 0 && (2 * room < counts[rank] || column.missingRank() - rank <= binsLeft)) {
            result.firstRanks.push_back(rank);
            room = rowsLeft / binsLeft--;
        }
        binOf[rank] = std::uint16_t(result.firstRanks.size() - 1);
        room -= counts[rank];
        rowsLeft -= counts[rank];
    }
    binOf.back() = std::uint16_t(result.firstRanks.size());
    result.firstRanks.push_back(column.missingRank());
    result.bins.resize(column.ranks.size());
    std::ranges::transform(column.ranks, result.bins.begin(), [&](int rank) { return binOf[rank]; });
    return result;
}

} // namespace cawpe
