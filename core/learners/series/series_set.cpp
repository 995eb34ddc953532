#include "core/learners/series/series_set.h"

namespace cawpe {

Matrix channelOf(MatrixView series, int channels, int channel)
{
    const int length = series.cols() / channels;
    return copyOf(block(series).someCols(channel * length, length), length, {});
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
