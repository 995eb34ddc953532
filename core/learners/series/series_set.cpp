#include "core/learners/series/series_set.h"

namespace cawpe {
namespace {

/// Keeps a row far outside the training range from overflowing a sum of squares.
constexpr long double FarthestPoint = 1e4;

/// Welford's running mean and variance.
class Moments {
public:
    void add(std::span<const double> points)
    {
        const auto count = static_cast<long double>(points.size());
        const long double mean = std::accumulate(points.begin(), points.end(), 0.0L) / count;
        for (const double point : points)
            m_squares += (point - mean) * (point - mean);
        const long double shift = mean - m_mean;
        m_squares += shift * shift * m_count * count / (m_count + count);
        m_count += count;
        m_mean += shift * count / m_count;
    }

    SeriesReader::Scale scale() const
    {
        const long double deviation = std::sqrt(m_squares / m_count);
        return {m_mean, deviation > 1e-14L * std::abs(m_mean) ? 1 / deviation : 0};
    }

private:
    long double m_count = 0;
    long double m_mean = 0;
    long double m_squares = 0;
};

void readPoints(const Rows& rows, int row, std::vector<double>& points)
{
    int known = -1;
    for (int t = 0; t < rows.featureCount(); ++t) {
        points[t] = rows.column(t).isCategorical() ? Missing : rows.value(row, t);
        if (std::isnan(points[t]))
            continue;
        for (int gap = known + 1; gap < t; ++gap)
            points[gap] =
                known < 0 ? points[t] : std::lerp(points[known], points[t], double(gap - known) / (t - known));
        known = t;
    }
    std::fill(points.begin() + known + 1, points.end(), known < 0 ? 0.0 : double(points[known]));
}

} // namespace

SeriesReader::SeriesReader(const Rows& train)
{
    std::vector<double> points(std::max(train.featureCount(), 1));
    Moments moments;
    for (int row = 0; row < train.size(); ++row) {
        readPoints(train, row, points);
        moments.add(points);
    }
    m_shared = moments.scale();
}

Matrix SeriesReader::read(const Rows& rows) const
{
    std::vector<double> points(std::max(rows.featureCount(), 1));
    Matrix series(rows.size(), int(points.size()));
    for (int row = 0; row < rows.size(); ++row) {
        readPoints(rows, row, points);
        Moments own;
        own.add(points);
        const Scale scale = m_shared.value_or(own.scale());
        std::ranges::transform(points, series.row(row).begin(), [&](double point) {
            return float(std::clamp((point - scale.mean) * scale.factor, -FarthestPoint, FarthestPoint));
        });
    }
    return series;
}

void zNormalise(std::span<float> values)
{
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
    double variance = 0;
    for (const float value : values)
        variance += (value - mean) * (value - mean);
    variance /= double(values.size());
    const double factor = variance > kernels::FlatVariance ? 1 / std::sqrt(variance) : 0;
    for (float& value : values)
        value = float((value - mean) * factor);
}

Matrix differences(MatrixView series)
{
    Matrix steps(series.rows(), std::max(series.cols() - 1, 1));
    for (int row = 0; row < series.rows(); ++row) {
        for (int t = 1; t < series.cols(); ++t)
            steps(row, t - 1) = series(row, t) - series(row, t - 1);
    }
    return steps;
}

} // namespace cawpe
