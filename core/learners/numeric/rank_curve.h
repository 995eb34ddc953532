#pragma once

#include <vector>

namespace cawpe {

class ModelReader;
class ModelWriter;

/// Maps a number to its mid-rank among some training values, interpolating between a few hundred of them.
class RankCurve {
public:
    /// `values` is not empty, and none is missing.
    explicit RankCurve(std::vector<double> values);
    explicit RankCurve(ModelReader& in);

    /// Replaces each cell with its rank. Missing cells stay missing.
    void apply(std::vector<double>& cells) const;
    void write(ModelWriter& out) const;

private:
    /// Ascending, and halved so that no difference overflows.
    std::vector<double> m_knots;
    std::vector<double> m_ranks;
};

} // namespace cawpe
