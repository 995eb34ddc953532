#pragma once

#include "core/data/rows.h"
#include "core/learners/trees/ranked_rows.h"

#include <array>

namespace cawpe {

class ModelReader;
class ModelWriter;

/// A feature's values gathered into bins. The last bin is for blanks, and for categories that training never saw.
struct Binning {
    int feature;
    bool isCategorical;
    /// Each bin's category, or the highest number in each bin but the last of the numbers. Ascending.
    std::vector<double> edges;

    static Binning of(const RankedRows& data, int feature, int mostBins);
    static Binning read(ModelReader& in, const Dataset& data);
    void write(ModelWriter& out) const;

    int size() const { return int(edges.size()) + (isCategorical ? 1 : 2); }
    std::vector<int> binsOf(const Rows& rows) const;
};

/// A table of scores over the bins of one feature, or of two.
struct Term {
    static constexpr int None = -1;

    /// Places in a list of binnings. The second may be None.
    std::array<int, 2> axes;
    /// Outputs x cells. The second axis runs fastest.
    Matrix scores;
};

} // namespace cawpe
