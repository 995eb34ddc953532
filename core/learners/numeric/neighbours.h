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
    /// Takes a query's row and its nearest points, in order: as many as were wanted or allowed, and all that tie.
    using Visit = std::function<void(int, std::span<const Neighbour>)>;
    /// Takes a query's row and its distances, makes infinite those of the points that it may not have, and returns how
    /// many points remain.
    using Exclude = std::function<int(int, std::span<float>)>;

    NeighbourSearch(MatrixView points, const std::stop_token& stop);

    Matrix points() const;
    /// There are at least `wanted` points. A query with none allowed is not visited.
    void search(MatrixView queries, int wanted, const Visit& visit, const std::stop_token& stop,
                const Exclude& exclude = {}) const;

private:
    int m_count;
    /// Runs of points, each inputs x points and small enough for the cache.
    std::vector<Matrix> m_runs;
};

} // namespace cawpe
