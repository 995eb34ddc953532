#pragma once

#include "core/learners/trees/ranked_rows.h"

#include <cstdint>

namespace cawpe {

inline constexpr int MostBins = std::numeric_limits<std::uint16_t>::max();

/// A ranked column whose neighbouring values are gathered into groups.
struct BinnedColumn {
    /// For each row. The bin after the last holds the missing cells.
    std::vector<std::uint16_t> bins;
    /// Each bin's lowest rank, then the number of ranks.
    std::vector<int> firstRanks;

    int missingBin() const { return int(firstRanks.size()) - 1; }
};

/// At most `bins` groups of about equally many rows. Each category, of at most MostBins, has a bin of its own.
BinnedColumn binned(const RankedColumn& column, int bins);

} // namespace cawpe
