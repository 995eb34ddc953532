#pragma once

#include "core/kernels/kernels.h"

namespace cawpe::kernels {

/// Features are tried in runs of this many neighbouring columns.
inline constexpr int CutRun = 16;

/// The rows in a node of a tree, ordered by class.
struct NodeRows {
    /// Row r's features start at cells + r * stride.
    const float* cells;
    int stride;
    const int* rows;
    /// Where each class that is present ends in `rows`.
    const int* classEnds;
    int classes;
};

struct RandomCut {
    /// Negative if every column tried is constant in the node.
    int column;
    /// Values up to this go left.
    float threshold;
};

/// Cuts each column of the runs that begin at `starts` at some fraction of its range in the node, and returns the cut
/// that leaves the least entropy. `fractions` holds runs * CutRun numbers in [0, 1).
CAWPE_KERNEL RandomCut bestRandomCut(const NodeRows& node, const int* starts, int runs, const float* fractions);

} // namespace cawpe::kernels
