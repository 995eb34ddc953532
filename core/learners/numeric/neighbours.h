#pragma once

#include "core/kernels/products.h"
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

/// Exact Euclidean neighbours. One matrix product bounds every distance, and those that could be nearest are measured.
class NeighbourSearch {
public:
    /// Takes a query's row and its nearest points, in order: as many as were wanted or allowed, and all that tie.
    using Visit = std::function<void(int, std::span<const Neighbour>)>;
    /// Takes a query's row and bounds on its distances, makes infinite those of the points that it may not have, and
    /// returns how many points remain.
    using Exclude = std::function<int(int, std::span<float>)>;

    NeighbourSearch(MatrixView points, const std::stop_token& stop);

    Matrix points() const;
    /// There are at least `wanted` points. A query with none allowed is not visited.
    void search(MatrixView queries, int wanted, const Visit& visit, const std::stop_token& stop,
                const Exclude& exclude = {}) const;

private:
    class Selector;

    /// One input of a run of points.
    struct alignas(64) RunRow {
        float cells[kernels::SparseStripCols];
    };

    int m_inputs;
    /// Padded with zeros to whole vectors.
    Matrix m_points;
    /// Runs of points, each small enough for the cache. A column is a point, its squared norm and 1.
    std::vector<RunRow> m_runs;
};

} // namespace cawpe
