#include "core/learners/numeric/rank_curve.h"

#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

#include <algorithm>
#include <cmath>

namespace cawpe {

RankCurve::RankCurve(std::vector<double> values)
{
    constexpr std::ptrdiff_t Pieces = 256;
    for (double& value : values)
        value /= 2;
    std::ranges::sort(values);
    for (std::ptrdiff_t piece = 0; piece <= Pieces; ++piece) {
        const double knot = values[piece * (std::ssize(values) - 1) / Pieces];
        if (!m_knots.empty() && knot == m_knots.back())
            continue;
        const auto [first, last] = std::equal_range(values.begin(), values.end(), knot);
        m_knots.push_back(knot);
        m_ranks.push_back(double(first - values.begin()) + double(last - first + 1) / 2);
    }
}

RankCurve::RankCurve(ModelReader& in) : m_knots(in.doubles()), m_ranks(in.doubles(int(m_knots.size())))
{
    ModelReader::require(!m_knots.empty() && std::ranges::is_sorted(m_knots));
}

void RankCurve::write(ModelWriter& out) const
{
    out.doubles(m_knots);
    out.doubles(m_ranks);
}

void RankCurve::apply(std::vector<double>& cells) const
{
    for (double& cell : cells) {
        if (std::isnan(cell))
            continue;
        const double half = std::clamp(cell / 2, m_knots.front(), m_knots.back());
        const std::ptrdiff_t above = std::ranges::lower_bound(m_knots, half) - m_knots.begin();
        cell = above == 0 ? m_ranks.front()
                          : std::lerp(m_ranks[above - 1], m_ranks[above],
                                      (half - m_knots[above - 1]) / (m_knots[above] - m_knots[above - 1]));
    }
}

} // namespace cawpe
