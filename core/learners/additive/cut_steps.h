#pragma once

#include <span>
#include <vector>

namespace cawpe {

/// Some rows' sums of the log loss's slope, with its sign turned, and of its curvature.
struct Pull {
    float slope = 0;
    float curvature = 0;

    Pull operator+(Pull other) const { return {slope + other.slope, curvature + other.curvature}; }
    Pull operator-(Pull other) const { return {slope - other.slope, curvature - other.curvature}; }
};

/// One side of a table. A cut of ordered bins parts those up to one from the rest, and a cut of categories one alone.
struct TableAxis {
    int bins;
    bool isOrdered;
};

/// Tries every cut of a table, and sums their Newton steps, each weighted by the square of its gain. Boosting would
/// take only the best, and need thousands of small steps to come out as smooth.
class CutSteps {
public:
    /// `pulls` has one entry a bin, and is spent. `step` gets one too.
    static void ofSingle(TableAxis axis, std::span<Pull> pulls, std::span<float> step);
    /// A cut is one of each axis, and its step holds only what the two cannot do on their own. Returns the best gain.
    float ofPair(TableAxis first, TableAxis second, std::span<Pull> pulls, std::span<float> step);

private:
    std::vector<Pull> m_rows;
    std::vector<Pull> m_columns;
    std::vector<float> m_rowSteps;
    std::vector<float> m_columnSteps;
};

} // namespace cawpe
