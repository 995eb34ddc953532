#include "core/learners/numeric/neighbours.h"

#include "core/kernels/selection.h"
#include "core/learners/numeric/algebra.h"

#include <limits>

namespace cawpe {
namespace {

using kernels::padded;

constexpr int RunPoints = kernels::SparseStripCols;
/// So many queries pass each run while it is in the cache.
constexpr int BatchQueries = 24;

int wholeVectors(int count)
{
    constexpr int Floats = kernels::Padding / 2;
    return (count + Floats - 1) / Floats * Floats;
}

int runCount(int points)
{
    return (points + RunPoints - 1) / RunPoints;
}

/// A distance that is worked out from a product is wrong by less than this share of the two squared norms.
float roundingShare(int inputs)
{
    return 2 * float(inputs + 4) * std::numeric_limits<float>::epsilon();
}

} // namespace

/// Picks and sorts the nearest points of one query after another, in buffers that it keeps.
class NeighbourSearch::Selector {
public:
    explicit Selector(const NeighbourSearch& search)
        : m_points(search.m_points), m_rounding(roundingShare(search.m_inputs)),
          m_positions(padded(m_points.rows()) + kernels::Padding), m_distances(m_positions.size()),
          m_nearest(m_points.rows())
    {
    }

    /// `bounds` are no less than the distances.
    std::span<const Neighbour> nearest(std::span<const float> query, float squaredLength, const float* bounds,
                                       int wanted)
    {
        // A point that is so near has a squared norm of at most twice the query's and twice that distance.
        const float farthest = tieLimit(boundOf(bounds, wanted));
        const float limit = farthest + 2 * m_rounding * (3 * squaredLength + 2 * farthest);
        const int found = kernels::positionsAtMost(bounds, m_points.rows(), limit, m_positions.data());
        kernels::distancesToListed(query.data(), m_points.data(), m_points.cols(), m_positions.data(), found,
                                   m_distances.data());
        const std::span nearest = std::span(m_nearest).first(found);
        if (found <= MostToRank) {
            sortByRanks(nearest);
            return nearest;
        }
        // So many are mostly ties with the last that is wanted, which need no order.
        for (int i = 0; i < found; ++i)
            nearest[i] = {m_distances[i], m_positions[i]};
        std::ranges::partial_sort(nearest, nearest.begin() + wanted, {}, &Neighbour::distance);
        const auto ties = [last = tieLimit(nearest[wanted - 1].distance)](Neighbour one) {
            return one.distance <= last;
        };
        return {nearest.begin(), std::partition(nearest.begin() + wanted, nearest.end(), ties)};
    }

private:
    static constexpr int MostToRank = 384;

    float boundOf(const float* values, int wanted) const
    {
        if (wanted <= kernels::MostToBound)
            return kernels::boundOfSmallest(values, m_points.rows(), wanted);
        std::vector<float> all(values, values + m_points.rows());
        std::ranges::nth_element(all, all.begin() + wanted - 1);
        return all[wanted - 1];
    }

    void sortByRanks(std::span<Neighbour> nearest)
    {
        const int count = int(nearest.size());
        int ranks[MostToRank];
        int taken[MostToRank];
        std::fill(m_distances.begin() + count, m_distances.begin() + padded(count), Infinity);
        std::fill_n(taken, count, 0);
        kernels::countSmaller(m_distances.data(), count, ranks);
        for (int i = 0; i < count; ++i)
            nearest[ranks[i] + taken[ranks[i]]++] = {m_distances[i], m_positions[i]};
    }

    const Matrix& m_points;
    float m_rounding;
    std::vector<int> m_positions;
    std::vector<float> m_distances;
    std::vector<Neighbour> m_nearest;
};

NeighbourSearch::NeighbourSearch(MatrixView points, const std::stop_token& stop)
    : m_inputs(points.cols()), m_points(copyOf(block(points), wholeVectors(m_inputs), stop)),
      m_runs(std::size_t(runCount(points.rows())) * (m_inputs + 2))
{
    inRuns(points.rows(), RunPoints, stop, [&](int first, int count) {
        RunRow* run = &m_runs[std::size_t(first / RunPoints) * (m_inputs + 2)];
        kernels::copy(block(points.slice(first, count)).transposed(), {run->cells, RunPoints});
        // The padding lies infinitely far away.
        for (int i = 0; i < RunPoints; ++i) {
            run[m_inputs].cells[i] = i < count ? squaredNorm(points.row(first + i)) : Infinity;
            run[m_inputs + 1].cells[i] = 1;
        }
    });
}

Matrix NeighbourSearch::points() const
{
    return copyOf(block(m_points).someCols(0, m_inputs), m_inputs, {});
}

void NeighbourSearch::search(MatrixView queries, int wanted, const Visit& visit, const std::stop_token& stop,
                             const Exclude& exclude) const
{
    const int pointCount = m_points.rows();
    const float generous = 1 + roundingShare(m_inputs);
    Selector selector(*this);
    Matrix bounds(std::min(BatchQueries, queries.rows()), runCount(pointCount) * RunPoints);
    Matrix factors(bounds.rows(), m_inputs + 2);
    inRuns(queries.rows(), BatchQueries, stop, [&](int first, int count) {
        const Matrix own = copyOf(block(queries.slice(first, count)), m_points.cols(), stop);
        for (int i = 0; i < count; ++i) {
            std::ranges::transform(queries.row(first + i), factors.row(i).begin(), [](float x) { return -2 * x; });
            factors(i, m_inputs) = generous;
            factors(i, m_inputs + 1) = generous * squaredNorm(own.row(i));
        }
        inRuns(pointCount, RunPoints, stop, [&](int firstPoint, int) {
            const RunRow& run = m_runs[std::size_t(firstPoint / RunPoints) * factors.cols()];
            kernels::multiplySparse(block(factors).someRows(0, count),
                                    {run.cells, factors.cols(), RunPoints, RunPoints},
                                    target(bounds).at(0, firstPoint));
        });
        for (int i = 0; i < count; ++i) {
            const int allowed = exclude ? exclude(first + i, bounds.row(i).first(pointCount)) : pointCount;
            if (allowed > 0)
                visit(first + i, selector.nearest(own.row(i), factors(i, m_inputs + 1), bounds.row(i).data(),
                                                  std::min(wanted, allowed)));
        }
    });
}

} // namespace cawpe
