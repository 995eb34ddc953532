#include "core/learners/numeric/neighbours.h"

#include "core/kernels/selection.h"
#include "core/learners/numeric/algebra.h"

#include <limits>

namespace cawpe {
namespace {

using kernels::padded;

constexpr int RunPoints = 240;

/// Picks and sorts the nearest points of one query after another, in buffers that it keeps.
class Selector {
public:
    explicit Selector(int count) : m_count(count), m_positions(padded(count) + kernels::Padding) {}

    std::span<const Neighbour> nearest(const float* distances, int wanted)
    {
        const float bound = boundOf(distances, wanted);
        const int found = kernels::positionsAtMost(distances, m_count, tieLimit(bound), m_positions.data());
        if (int(m_nearest.size()) < found)
            m_nearest.resize(found);
        const std::span nearest = std::span(m_nearest).first(found);
        if (found <= MostToRank) {
            sortByRanks(distances, nearest);
            return nearest;
        }
        for (int i = 0; i < found; ++i)
            nearest[i] = {distances[m_positions[i]], m_positions[i]};
        // So many are mostly ties at the bound, which need no order.
        const auto ties =
            std::partition(nearest.begin(), nearest.end(), [&](Neighbour one) { return one.distance < bound; });
        std::ranges::sort(nearest.begin(), ties, {}, &Neighbour::distance);
        return nearest;
    }

private:
    static constexpr int MostToRank = 384;

    float boundOf(const float* distances, int wanted)
    {
        if (wanted <= kernels::MostToBound)
            return kernels::boundOfSmallest(distances, m_count, wanted);
        std::vector<float> all(distances, distances + m_count);
        std::ranges::nth_element(all, all.begin() + wanted - 1);
        return all[wanted - 1];
    }

    void sortByRanks(const float* distances, std::span<Neighbour> nearest) const
    {
        const int count = int(nearest.size());
        float values[MostToRank];
        int ranks[MostToRank];
        int taken[MostToRank];
        for (int i = 0; i < count; ++i)
            values[i] = distances[m_positions[i]];
        std::fill(values + count, values + padded(count), Infinity);
        std::fill_n(taken, count, 0);
        kernels::countSmaller(values, count, ranks);
        for (int i = 0; i < count; ++i)
            nearest[ranks[i] + taken[ranks[i]]++] = {values[i], m_positions[i]};
    }

    int m_count;
    std::vector<int> m_positions;
    std::vector<Neighbour> m_nearest;
};

} // namespace

NeighbourSearch::NeighbourSearch(MatrixView points, const std::stop_token& stop) : m_count(points.rows())
{
    inRuns(m_count, RunPoints, stop,
           [&](int first, int count) { // Infinity fills the last run's rows, which are then measured without a copy.
               m_runs.emplace_back(points.cols(), padded(count), Infinity);
               kernels::copy(block(points.slice(first, count)).transposed(), target(m_runs.back()));
           });
}

Matrix NeighbourSearch::points() const
{
    Matrix all(padded(m_count), m_runs.front().rows());
    for (std::size_t run = 0; run < m_runs.size(); ++run)
        kernels::copy(block(m_runs[run]).transposed(), target(all).at(int(run) * RunPoints, 0));
    return pickRows(all, indices(m_count));
}

void NeighbourSearch::search(MatrixView queries, int wanted, const Visit& visit, const std::stop_token& stop,
                             const Exclude& exclude) const
{
    constexpr int Batch = kernels::MostRowsWithoutCopy;
    Selector selector(m_count);
    Matrix distances(std::min(Batch, queries.rows()), padded(m_count), Infinity);
    inRuns(queries.rows(), Batch, stop, [&](int first, int count) {
        for (std::size_t run = 0; run < m_runs.size(); ++run) {
            throwIfStopped(stop);
            kernels::squaredDistances(block(queries.slice(first, count)), block(m_runs[run]),
                                      target(distances).at(0, int(run) * RunPoints));
        }
        for (int i = 0; i < count; ++i) {
            const int allowed = exclude ? exclude(first + i, distances.row(i).first(m_count)) : m_count;
            if (allowed > 0)
                visit(first + i, selector.nearest(distances.row(i).data(), std::min(wanted, allowed)));
        }
    });
}

} // namespace cawpe
