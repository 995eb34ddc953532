#pragma once

#include "core/support/matrix.h"

#include <functional>
#include <stop_token>

namespace cawpe {

struct Neighbour {
    /// Squared.
    float distance;
    int row;
};

/// The farthest distance that ties with this one. Sums of the same terms in another order differ by rounding.
inline float tieLimit(float distance)
{
    return distance * (1 + 2e-6F);
}

/// Exact Euclidean neighbours, by measuring every pair.
class NeighbourSearch {
public:
    /// Takes a query's row and its nearest points, in order: at least as many as were wanted, and all that tie.
    using Visit = std::function<void(int, std::span<const Neighbour>)>;

    NeighbourSearch(MatrixView points, const std::stop_token& stop);

    /// If `areThePoints`, query i is point i and is not its own neighbour. There must be `wanted` others.
    void search(MatrixView queries, int wanted, bool areThePoints, const Visit& visit,
                const std::stop_token& stop) const;

private:
    int m_count;
    /// Runs of points, each inputs x points and small enough for the cache.
    std::vector<Matrix> m_runs;
};

} // namespace cawpe
