#include "core/learners/series/interval_features.h"

#include "core/learners/series/spectrum.h"

#include <bit>

namespace cawpe {
namespace {

constexpr int ShortestSummary = 3;
constexpr int ShortestSpectrum = 16;
constexpr int MostLags = 100;

/// Draws the start first or the end first, so that neither end of the series is favoured.
TimeSpan randomSpan(int length, int shortest, Rng& rng)
{
    shortest = std::min(shortest, length);
    const int margin = rng.below(length - shortest + 1);
    const int size = shortest + rng.below(length - margin - shortest + 1);
    return {rng.below(2) == 0 ? margin : length - margin - size, size};
}

TimeSpan inRandomChannel(TimeSpan span, SeriesShape shape, Rng& rng)
{
    if (shape.channels > 1)
        span.start += shape.length * rng.below(shape.channels);
    return span;
}

/// How RISE describes a span of some length.
struct SpectralLayout {
    explicit SpectralLayout(int length)
        : points(length < ShortestSpectrum ? length : 0), lags(std::min(length / 4, MostLags)),
          padded(int(std::bit_ceil(unsigned(length))))
    {
    }

    /// A series shorter than the shortest span has hardly any spectrum, so its points are features too.
    int points;
    int lags;
    int padded;
};

} // namespace

std::vector<TimeSpan> SummaryFeatures::draw(SeriesShape shape, int, Rng& rng)
{
    std::vector<TimeSpan> spans(int(std::sqrt(shape.length * shape.channels)));
    std::ranges::generate(spans,
                          [&] { return inRandomChannel(randomSpan(shape.length, ShortestSummary, rng), shape, rng); });
    return spans;
}

SummaryFeatures::SummaryFeatures(MatrixView series) : m_rows(series.rows()), m_sums(series.rows())
{
    m_sums.reserve(std::size_t(series.cols() + 1) * m_rows);
    for (int t = 0; t < series.cols(); ++t) {
        for (int row = 0; row < m_rows; ++row) {
            const Sums before = m_sums[m_sums.size() - m_rows];
            const double point = series(row, t);
            m_sums.push_back({before.points + point, before.squares + point * point, before.moments + point * t});
        }
    }
}

Matrix SummaryFeatures::of(std::span<const TimeSpan> spans) const
{
    Matrix features(count(spans), m_rows);
    int feature = 0;
    for (const auto [start, length] : spans) {
        const Sums* before = &m_sums[std::size_t(start) * m_rows];
        const Sums* after = before + std::size_t(length) * m_rows;
        const double share = 1.0 / length;
        const double middle = start + (length - 1) / 2.0;
        const double inverseSpread = length > 1 ? 12 / (double(length) * length - 1) : 0;
        for (int row = 0; row < m_rows; ++row) {
            const double mean = (after[row].points - before[row].points) * share;
            const double variance = (after[row].squares - before[row].squares) * share - mean * mean;
            const double covariance = (after[row].moments - before[row].moments) * share - mean * middle;
            features(feature, row) = float(mean);
            features(feature + 1, row) = std::sqrt(std::max(float(variance), 0.0F));
            features(feature + 2, row) = float(covariance * inverseSpread);
        }
        feature += 3;
    }
    return features;
}

std::vector<TimeSpan> SpectralFeatures::draw(SeriesShape shape, int tree, Rng& rng)
{
    return {inRandomChannel(tree == 0 ? TimeSpan{0, shape.length} : randomSpan(shape.length, ShortestSpectrum, rng),
                            shape, rng)};
}

int SpectralFeatures::count(std::span<const TimeSpan> spans)
{
    const auto [points, lags, padded] = SpectralLayout(spans.front().length);
    return points + 2 * lags + spectrumSize(padded);
}

Matrix SpectralFeatures::of(std::span<const TimeSpan> spans) const
{
    const auto [start, length] = spans.front();
    const auto [points, lags, padded] = SpectralLayout(length);
    Matrix features(count(spans), m_series.rows());
    for (int t = 0; t < points; ++t) {
        for (int row = 0; row < m_series.rows(); ++row)
            features(t, row) = m_series(row, start + t);
    }
    kernels::autocorrelations(block(m_series).someCols(start, length), lags, target(features).at(points, 0));
    magnitudeSpectrum(block(m_series).someCols(start, length), padded, target(features).at(points + 2 * lags, 0));
    return features;
}

} // namespace cawpe
