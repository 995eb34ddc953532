#include "core/kernels/elastic.h"

#include "core/kernels/series_lanes.h"

#include <limits>

namespace cawpe::kernels {
namespace {

/// Finite, so that a weight times a wall is never NaN.
constexpr float Wall = 1e36F;
/// A cell waits for its left neighbour. Several rows at once give the processor work to do meanwhile.
constexpr int RowsAtOnce = 4;

/// The points that one cell of the table compares, and the ones before them.
struct Step {
    Floats a;
    Floats aBefore;
    Floats b;
    Floats bBefore;
    int apart;
    /// The times of `a` and `b`.
    int i;
    int j;
};

Floats square(Floats x)
{
    return x * x;
}

// Each measure gives a cell from its three neighbours, and the cost of skipping a point along the table's border.

struct Dtw {
    Floats border(Floats, Floats) const { return splat(Wall); }
    Floats cell(Floats diagonal, Floats up, Floats left, const Step& s) const
    {
        return square(s.a - s.b) + smaller(smaller(diagonal, up), left);
    }
};

struct WeightedDtw : Dtw {
    const float* weights;

    Floats cell(Floats diagonal, Floats up, Floats left, const Step& s) const
    {
        return weights[s.apart] * square(s.a - s.b) + smaller(smaller(diagonal, up), left);
    }
};

/// Either DTW with one warping for all channels, whose squared differences add up in each cell.
struct DependentDtw : Dtw {
    /// Null for plain DTW.
    const float* weights;
    const Floats* a;
    const Floats* b;
    /// From one channel's points to the next's, and to the end of the last.
    int stride;
    int end;

    Floats cell(Floats diagonal, Floats up, Floats left, const Step& s) const
    {
        Floats squares{};
        for (int start = 0; start < end; start += stride)
            squares += square(a[start + s.i] - b[start + s.j]);
        return (weights ? weights[s.apart] : 1) * squares + smaller(smaller(diagonal, up), left);
    }
};

/// As an edit distance: an unmatched point of either series costs a half.
struct Lcss {
    float tolerance;

    Floats border(Floats, Floats) const { return splat(0.5F); }
    Floats cell(Floats diagonal, Floats up, Floats left, const Step& s) const
    {
        return smaller(magnitude(s.a - s.b) <= tolerance ? diagonal : diagonal + 1, smaller(up, left) + 0.5F);
    }
};

struct Erp {
    float gap;

    Floats border(Floats point, Floats) const { return square(point - gap); }
    Floats cell(Floats diagonal, Floats up, Floats left, const Step& s) const
    {
        return smaller(smaller(diagonal + square(s.a - s.b), up + square(s.a - gap)), left + square(s.b - gap));
    }
};

struct Msm : Dtw {
    float cost;

    /// Adds how far a point lies outside two others, given its difference from each.
    Floats splitOrMerge(Floats rise, Floats lead) const
    {
        return cost + magnitude(smaller(larger(lead, smaller(rise, Floats{})), larger(rise, Floats{})));
    }
    Floats cell(Floats diagonal, Floats up, Floats left, const Step& s) const
    {
        const Floats lead = s.a - s.b;
        return smaller(smaller(diagonal + magnitude(lead), up + splitOrMerge(s.a - s.aBefore, lead)),
                       left + splitOrMerge(s.bBefore - s.b, lead));
    }
};

struct Twe {
    float deletion;
    float stiffness;

    Floats border(Floats point, Floats before) const { return square(point - before); }
    Floats skip(Floats rise) const { return square(rise) + (stiffness + deletion); }
    Floats cell(Floats diagonal, Floats up, Floats left, const Step& s) const
    {
        const Floats match = square(s.a - s.b) + (square(s.aBefore - s.bBefore) + 2 * stiffness * float(s.apart));
        return smaller(smaller(diagonal + match, up + skip(s.a - s.aBefore)), left + skip(s.b - s.bBefore));
    }
};

/// Fills the table downwards, keeping one row. A cell is dead once every lane is above its cutoff, and only the columns
/// that a living cell can reach are visited (Herrmann and Webb 2021). Points are numbered from 1.
template <typename Measure>
class Table {
public:
    Table(const Measure& measure, const Floats* a, const Floats* b, int length, int band, Floats cutoff, Floats* row)
        : m_measure(measure), m_cutoff(cutoff), m_a(a), m_b(b), m_row(row), m_length(length), m_band(band)
    {
    }

    Floats distance()
    {
        m_row[0] = Floats{};
        for (; m_last < m_length && m_last < m_band && isAlive(m_row[m_last]); ++m_last)
            m_row[m_last + 1] = m_row[m_last] + m_measure.border(m_b[m_last + 1], m_b[m_last]);
        int i = 1;
        for (; i + RowsAtOnce - 1 <= m_length && m_first <= m_last; i += RowsAtOnce)
            fillRows<RowsAtOnce>(i);
        for (; i <= m_length && m_first <= m_last; ++i)
            fillRows<1>(i);
        return m_first <= m_last && m_last == m_length ? m_row[m_length] : splat(Wall);
    }

private:
    bool isAlive(Floats cell) const { return lanesAtMost(cell, m_cutoff) != 0; }

    template <int Rows>
    void fillRows(int top)
    {
        const Measure measure = m_measure;
        const int band = m_band;
        const int start = std::max({m_first, top - band, 1});
        const int end = std::min(m_length, top + Rows - 1 + band);
        Floats corner = start > m_first ? m_row[start - 1] : splat(Wall);
        Floats a[Rows + 1];
        Floats left[Rows];
        Floats edge = start == 1 ? corner : splat(Wall);
        a[0] = m_a[top - 1];
#pragma GCC unroll 4
        for (int r = 0; r < Rows; ++r) {
            a[r + 1] = m_a[top + r];
            left[r] = edge = top + r <= band ? edge + measure.border(a[r + 1], a[r]) : splat(Wall);
        }
        m_row[start - 1] = edge;

        const auto fillColumn = [&](int j, Floats up, auto nearBandEdge) __attribute__((always_inline))
        {
            const Floats b = m_b[j];
            const Floats bBefore = m_b[j - 1];
            Floats diagonal = corner;
            corner = up;
#pragma GCC unroll 4
            for (int r = 0; r < Rows; ++r) {
                const int apart = __builtin_abs(top + r - j);
                up = nearBandEdge && apart > band
                         ? splat(Wall)
                         : measure.cell(diagonal, up, left[r], {a[r + 1], a[r], b, bBefore, apart, top + r, j});
                diagonal = left[r];
                left[r] = up;
            }
            m_row[j] = up;
        };
        const int underLiving = std::min(m_last, end);
        int j = start;
        for (; j <= underLiving && j < top + Rows - 1 - band; ++j)
            fillColumn(j, m_row[j], true);
        for (const int inside = std::min(underLiving, top + band); j <= inside; ++j)
            fillColumn(j, m_row[j], false);
        for (; j <= end; ++j) {
            Floats lowest = corner;
#pragma GCC unroll 4
            for (int r = 0; r < Rows; ++r)
                lowest = smaller(lowest, left[r]);
            if (j > m_last && !isAlive(lowest))
                break;
            fillColumn(j, j <= m_last ? m_row[j] : splat(Wall), true);
        }
        trimTo(start - 1, j - 1);
    }

    void trimTo(int first, int last)
    {
        while (first <= last && !isAlive(m_row[first]))
            ++first;
        while (last > first && !isAlive(m_row[last]))
            --last;
        m_first = first;
        m_last = last;
    }

    Measure m_measure;
    Floats m_cutoff;
    const Floats* m_a;
    const Floats* m_b;
    Floats* m_row;
    int m_length;
    int m_band;
    /// The living cells of m_row lie within these columns.
    int m_first = 0;
    int m_last = 0;
};

Floats distanceOfChannel(const Elastic& measure, const Floats* a, const Floats* b, int length, Floats cutoff,
                         Floats* row)
{
    const auto fill = [&](const auto& rule) { return Table(rule, a, b, length, measure.band, cutoff, row).distance(); };
    switch (measure.kind) {
    case Elastic::Dtw:
        return fill(Dtw{});
    case Elastic::WeightedDtw:
        return fill(WeightedDtw{{}, measure.weights});
    case Elastic::Lcss:
        return fill(Lcss{measure.value});
    case Elastic::Erp:
        return fill(Erp{measure.value});
    case Elastic::Msm:
        return fill(Msm{{}, measure.value});
    case Elastic::Twe:
        break;
    }
    return fill(Twe{measure.value, measure.stiffness});
}

/// Each channel takes length + 1 places, as points are numbered from 1.
Floats distanceOfLanes(const Elastic& measure, const Floats* a, const Floats* b, int length, Floats cutoff, Floats* row)
{
    const int end = measure.channels * (length + 1);
    if (measure.channels > 1 && (measure.kind == Elastic::Dtw || measure.kind == Elastic::WeightedDtw)) {
        const DependentDtw rule{{}, measure.kind == Elastic::Dtw ? nullptr : measure.weights, a, b, length + 1, end};
        return Table(rule, a, b, length, measure.band, cutoff, row).distance();
    }
    Floats sum{};
    for (int start = 0; start < end; start += length + 1)
        sum = smaller(sum + distanceOfChannel(measure, a + start, b + start, length, cutoff, row),
                      splat(std::numeric_limits<float>::max()));
    return sum;
}

void loadChannels(const float* (&starts)[Lanes], int length, int channels, Floats* points)
{
    for (int channel = 0; channel < channels; ++channel, points += length + 1) {
        points[0] = Floats{};
        loadSeries(starts, length, points + 1);
        for (const float*& start : starts)
            start += length;
    }
}

} // namespace

void elasticDistances(const Elastic& measure, const SeriesPair* pairs, int count, int length, float* distances)
{
    const int size = measure.channels * (length + 1);
    const LaneBuffer buffer = laneBuffer(2 * size + length + 1);
    Floats* a = buffer.get();
    Floats* b = a + size;
    for (int done = 0; done < count; done += Lanes) {
        const float* firsts[Lanes];
        const float* seconds[Lanes];
        Floats cutoff{};
        for (int lane = 0; lane < Lanes; ++lane) {
            const SeriesPair& pair = pairs[std::min(done + lane, count - 1)];
            firsts[lane] = pair.first;
            seconds[lane] = pair.second;
            cutoff[lane] = std::min(pair.cutoff, Wall / 2);
        }
        loadChannels(firsts, length, measure.channels, a);
        loadChannels(seconds, length, measure.channels, b);
        const Floats found = distanceOfLanes(measure, a, b, length, cutoff, b + size);
        for (int lane = 0; lane < std::min(Lanes, count - done); ++lane)
            distances[done + lane] = found[lane];
    }
}

void excursions(const float* low, const float* high, Block series, float* sums)
{
    for (int s = 0; s < series.rows; ++s) {
        const float* points = series.data + s * series.rowStep;
        Floats squares{};
        for (int t = 0; t < series.cols; t += Lanes) {
            const int left = series.cols - t;
            const Floats x = loadUpTo(points + t, left);
            squares += square(x - smaller(larger(x, loadUpTo(low + t, left)), loadUpTo(high + t, left)));
        }
        sums[s] = sum(squares);
    }
}

} // namespace cawpe::kernels
