#include "core/learners/series/neighbours.h"

#include "core/data/splitter.h"
#include "core/learners/series/series_set.h"

namespace cawpe {
namespace {

using Pair = PairQueue::Pair;
using MayAnswer = std::function<bool(int row, int query)>;

struct Neighbour {
    float distance = NoCutoff;
    int row = NoNeighbour;

    bool operator<(const Neighbour& other) const
    {
        return distance < other.distance || (distance == other.distance && row < other.row);
    }
};

std::vector<int> rowsOf(const std::vector<Neighbour>& neighbours)
{
    std::vector<int> rows(neighbours.size());
    std::ranges::transform(neighbours, rows.begin(), &Neighbour::row);
    return rows;
}

std::vector<float> squaredDistances(std::span<const float> query, MatrixView train)
{
    std::vector<float> sums(train.rows());
    kernels::excursions(query.data(), query.data(), block(train), sums.data());
    return sums;
}

/// Turns a channel's points, which both spans hold, into the least and greatest within the band. The ends stay.
void widenToEnvelope(std::span<float> low, std::span<float> high, int band)
{
    const int last = int(low.size()) - 1;
    const float firstPoint = low.front();
    const float lastPoint = low.back();
    for (int reach = 0; reach < band;) {
        const int step = std::min(reach + 1, band - reach);
        const std::vector<float> lowBefore(low.begin(), low.end());
        const std::vector<float> highBefore(high.begin(), high.end());
        for (int t = 0; t <= last; ++t) {
            const int before = std::max(t - step, 0);
            const int after = std::min(t + step, last);
            low[t] = std::min({lowBefore[before], lowBefore[t], lowBefore[after]});
            high[t] = std::max({highBefore[before], highBefore[t], highBefore[after]});
        }
        reach += step;
    }
    low.front() = high.front() = firstPoint;
    low.back() = high.back() = lastPoint;
}

/// Lower bounds of DTW: LB_Keogh, with the first and last points held to each other as LB_Kim has them.
std::vector<float> dtwBounds(std::span<const float> query, MatrixView train, const ElasticMeasure& measure)
{
    const std::size_t length = query.size() / measure.channels;
    std::vector<float> low(query.begin(), query.end());
    std::vector<float> high = low;
    for (std::size_t start = 0; start < query.size(); start += length)
        widenToEnvelope(std::span(low).subspan(start, length), std::span(high).subspan(start, length), measure.band);
    std::vector<float> bounds(train.rows());
    kernels::excursions(low.data(), high.data(), block(train), bounds.data());
    for (float& bound : bounds)
        bound *= 0.998F; // Its sum is rounded in another order than DTW's.
    return bounds;
}

/// Finds neighbours for a few queries together. Candidates are tried in Euclidean order, so that the cutoffs tighten
/// early and the lanes of one vector are abandoned at about the same point.
class Search {
public:
    Search(const ElasticMeasure& measure, MatrixView train, MatrixView queries, const std::stop_token& stop)
        : m_measure(measure), m_train(train), m_queries(queries), m_stop(stop), m_nearest(queries.rows()),
          m_candidates(queries.rows()), m_bounds(queries.rows()),
          m_queue(
              measure, queries, train, [this](const Pair& pair, float distance) { receive(pair, distance); }, stop)
    {
    }

    /// A query looks only at the training rows for which mayAnswer(row, query).
    std::vector<int> run(const MayAnswer& mayAnswer)
    {
        for (int query = 0; query < m_queries.rows(); ++query)
            tryClosest(query, mayAnswer);
        m_queue.flush();
        std::size_t longest = 0;
        for (int query = 0; query < m_queries.rows(); ++query) {
            throwIfStopped(m_stop);
            std::erase_if(m_candidates[query], [&](const Neighbour& other) { return !mayWin(query, other.row); });
            std::sort(m_candidates[query].begin(), m_candidates[query].end());
            longest = std::max(longest, m_candidates[query].size());
        }
        for (std::size_t rank = 0; rank < longest; ++rank) {
            for (int query = 0; query < m_queries.rows(); ++query) {
                if (rank < m_candidates[query].size() && mayWin(query, m_candidates[query][rank].row))
                    m_queue.add({query, m_candidates[query][rank].row, m_nearest[query].distance});
            }
        }
        m_queue.flush();
        return rowsOf(m_nearest);
    }

private:
    void receive(const Pair& pair, float distance)
    {
        m_nearest[pair.first] = std::min(m_nearest[pair.first], {distance, pair.second});
    }

    bool mayWin(int query, int row) const { return Neighbour{m_bounds[query][row], row} < m_nearest[query]; }

    void tryClosest(int query, const MayAnswer& mayAnswer)
    {
        throwIfStopped(m_stop);
        const std::vector<float> distances = squaredDistances(m_queries.row(query), m_train);
        std::vector<Neighbour>& candidates = m_candidates[query];
        for (int row = 0; row < m_train.rows(); ++row) {
            if (mayAnswer(row, query))
                candidates.push_back({distances[row], row});
        }
        if (candidates.empty())
            return;
        m_bounds[query] = m_measure.kind == ElasticMeasure::Kind::Dtw
                              ? dtwBounds(m_queries.row(query), m_train, m_measure)
                              : std::vector<float>(m_train.rows());
        const auto closest = std::min_element(candidates.begin(), candidates.end());
        m_queue.add({query, closest->row});
        candidates.erase(closest);
    }

    ElasticMeasure m_measure;
    MatrixView m_train;
    MatrixView m_queries;
    std::stop_token m_stop;
    std::vector<Neighbour> m_nearest;
    std::vector<std::vector<Neighbour>> m_candidates;
    std::vector<std::vector<float>> m_bounds;
    PairQueue m_queue;
};

/// Visits settings under which distances only grow. A pair's distance under one is then a lower bound under the next,
/// and most pairs are never measured again (after Tan, Petitjean and Webb 2020).
class Sweep {
public:
    Sweep(MatrixView series, const RowFacts& facts, const std::stop_token& stop)
        : m_series(series), m_facts(facts), m_stop(stop), m_nearest(series.rows())
    {
        for (int row = 0; row < series.rows(); ++row) {
            throwIfStopped(stop);
            const std::vector<float> distances = squaredDistances(series.row(row), series.slice(0, row));
            for (int other = 0; other < row; ++other) {
                if (!mayPredict(m_facts, row, other) && !mayPredict(m_facts, other, row))
                    continue;
                offer({row, other}, distances[other]);
                m_pairs.push_back({row, other, distances[other]});
            }
        }
        std::ranges::sort(m_pairs, {}, [](const Pair& pair) { return pair.cutoff; });
        m_bounds.resize(m_pairs.size());
    }

    std::vector<int> advanceTo(const ElasticMeasure& measure)
    {
        const bool continues = m_previous && m_previous->isAtMost(measure);
        if (!continues && m_anchor && m_anchor->isAtMost(measure))
            m_bounds = m_anchorBounds;
        else if (!continues)
            std::ranges::fill(m_bounds, 0.0F);
        search(measure);
        if (!continues) {
            m_anchor = measure;
            m_anchorBounds = m_bounds;
        }
        m_previous = measure;
        return rowsOf(m_nearest);
    }

private:
    /// Measuring a pair somewhat past what is needed now gives a bound that lasts for more settings.
    static constexpr float Foresight = 2;

    void offer(const Pair& pair, float distance)
    {
        for (const auto& [from, to] : {std::pair(pair.first, pair.second), std::pair(pair.second, pair.first)}) {
            if (mayPredict(m_facts, from, to))
                m_nearest[to] = std::min(m_nearest[to], {distance, from});
        }
    }

    void receive(const Pair& pair, float distance)
    {
        if (distance <= pair.cutoff)
            offer(pair, distance);
        if (pair.tag >= 0)
            m_bounds[pair.tag] = std::min(distance, std::nextafter(pair.cutoff, NoCutoff));
    }

    /// The distance within which `from` would become the nearest of `to`.
    float toBeat(int from, int to) const { return mayPredict(m_facts, from, to) ? m_nearest[to].distance : 0; }

    void search(const ElasticMeasure& measure)
    {
        PairQueue queue(
            measure, m_series, m_series, [this](const Pair& pair, float d) { receive(pair, d); }, m_stop);
        const std::vector<int> former = rowsOf(m_nearest);
        std::ranges::fill(m_nearest, Neighbour());
        for (int row = 0; row < m_series.rows(); ++row) {
            if (former[row] != NoNeighbour && (former[former[row]] != row || former[row] < row))
                queue.add({std::max(row, former[row]), std::min(row, former[row])});
        }
        queue.flush();
        for (int i = 0; i < int(m_pairs.size()); ++i) {
            const int row = m_pairs[i].first;
            const int other = m_pairs[i].second;
            const float needed = std::max(toBeat(row, other), toBeat(other, row));
            if (m_bounds[i] > needed || former[row] == other || former[other] == row)
                continue;
            if (Neighbour{m_bounds[i], other} < m_nearest[row] || Neighbour{m_bounds[i], row} < m_nearest[other])
                queue.add({row, other, Foresight * needed, i});
        }
        queue.flush();
    }

    MatrixView m_series;
    const RowFacts& m_facts;
    std::stop_token m_stop;
    /// Every pair, in Euclidean order, and a lower bound of its distance.
    std::vector<Pair> m_pairs;
    std::vector<float> m_bounds;
    std::vector<Neighbour> m_nearest;
    std::optional<ElasticMeasure> m_previous;
    /// The start of the current run of settings, from which the next run of a two-way grid can go on.
    std::optional<ElasticMeasure> m_anchor;
    std::vector<float> m_anchorBounds;
};

std::vector<int> searchInSlices(const ElasticMeasure& measure, MatrixView train, MatrixView queries,
                                const MayAnswer& mayAnswer, const std::stop_token& stop)
{
    std::vector<int> nearest(queries.rows());
    forEachSlice(queries, 64, stop, [&](int first, MatrixView some) {
        const auto mayAnswerSome = [&](int row, int query) { return mayAnswer(row, first + query); };
        std::ranges::copy(Search(measure, train, some, stop).run(mayAnswerSome), nearest.begin() + first);
    });
    return nearest;
}

} // namespace

std::vector<int> nearestRows(const ElasticMeasure& measure, MatrixView train, MatrixView queries,
                             const std::stop_token& stop)
{
    return searchInSlices(
        measure, train, queries, [](int, int) { return true; }, stop);
}

std::vector<int> nearestOthers(const ElasticMeasure& measure, MatrixView series, const RowFacts& facts,
                               const std::stop_token& stop)
{
    return searchInSlices(
        measure, series, series, [&](int row, int query) { return mayPredict(facts, row, query); }, stop);
}

std::vector<std::vector<int>> nearestOthers(std::span<const ElasticMeasure> settings, MatrixView series,
                                            const RowFacts& facts, const std::stop_token& stop)
{
    std::vector<int> order = indices(int(settings.size()));
    if (!settings.front().isAtMost(settings.back()))
        std::ranges::reverse(order);
    Sweep sweep(series, facts, stop);
    std::vector<std::vector<int>> nearest(settings.size());
    for (const int setting : order)
        nearest[setting] = sweep.advanceTo(settings[setting]);
    return nearest;
}

} // namespace cawpe
