#include "core/learners/series/quantile_features.h"

#include "core/learners/series/series_set.h"
#include "core/learners/series/spectrum.h"

#include <array>
#include <cmath>

namespace cawpe {
namespace {

constexpr int MostIntervals = 32;
constexpr int PointsAQuantile = 4;

int quantileCount(TimeSpan interval)
{
    return 1 + (interval.length - 1) / PointsAQuantile;
}

/// The whole, its halves, its quarters and so on, with copies shifted by half an interval.
std::vector<TimeSpan> dyadicIntervals(int length)
{
    std::vector<TimeSpan> intervals;
    for (int parts = 1; parts <= std::min(MostIntervals, length); parts *= 2) {
        const int shift = (length + 2 * parts - 1) / (2 * parts);
        for (int part = 0; part < parts; ++part) {
            const int start = part * length / parts;
            const int end = (part + 1) * length / parts;
            intervals.push_back({start, end - start});
            if (part + 1 < parts && 2 * length > 3 * parts)
                intervals.push_back({start + shift, end - start});
        }
    }
    return intervals;
}

/// A mean of five points, with the ends repeated.
Matrix smoothed(MatrixView series)
{
    Matrix result(series.rows(), series.cols());
    for (int row = 0; row < series.rows(); ++row) {
        for (int t = 0; t < series.cols(); ++t) {
            float sum = 0;
            for (int near = t - 2; near <= t + 2; ++near)
                sum += series(row, std::clamp(near, 0, series.cols() - 1));
            result(row, t) = sum / 5;
        }
    }
    return result;
}

Matrix spectra(MatrixView series)
{
    Matrix byFrequency(spectrumSize(series.cols()), series.rows());
    magnitudeSpectrum(block(series), series.cols(), target(byFrequency));
    return transposed(byFrequency, {});
}

std::array<Matrix, 4> viewsOf(MatrixView series)
{
    const Matrix steps = differences(series);
    return {pickRows(series, indices(series.rows())), smoothed(steps), differences(steps), spectra(series)};
}

/// Every second quantile is taken relative to the interval's mean.
void writeQuantiles(MatrixView view, TimeSpan interval, kernels::Target features)
{
    Matrix sorted(interval.length, view.rows());
    kernels::sortedValues(block(view).someCols(interval.start, interval.length), target(sorted));
    std::vector<float> sums(view.rows());
    for (int i = 0; i < interval.length; ++i)
        std::ranges::transform(sums, sorted.row(i), sums.begin(), std::plus());
    const int count = quantileCount(interval);
    for (int q = 0; q < count; ++q) {
        const double place = (count == 1 ? 0.5 : double(q) / (count - 1)) * (interval.length - 1);
        const auto below = sorted.row(int(place));
        const auto above = sorted.row(std::min(int(place) + 1, interval.length - 1));
        const auto share = float(place - std::floor(place));
        const float centring = q % 2 == 1 ? 1.0F / float(interval.length) : 0;
        float* values = features.at(q, 0).data;
        for (int s = 0; s < view.rows(); ++s)
            values[s] = below[s] + share * (above[s] - below[s]) - centring * sums[s];
    }
}

/// Calls body(view, interval, its first feature), and returns the number of features.
template <typename Body>
int forEachInterval(MatrixView series, Body body)
{
    int feature = 0;
    for (const Matrix& view : viewsOf(series)) {
        for (const TimeSpan interval : dyadicIntervals(view.cols())) {
            body(view, interval, feature);
            feature += quantileCount(interval);
        }
    }
    return feature;
}

} // namespace

int quantileFeatureCount(int length)
{
    return forEachInterval(Matrix(0, length), [](const Matrix&, TimeSpan, int) {});
}

Matrix quantileFeatures(MatrixView series, int channels, const std::stop_token& stop)
{
    const int ofOne = quantileFeatureCount(series.cols() / channels);
    Matrix features(channels * ofOne, series.rows());
    for (int channel = 0; channel < channels; ++channel) {
        forEachSlice(series, 64, stop, [&](int first, MatrixView some) {
            forEachInterval(channelOf(some, channels, channel),
                            [&](const Matrix& view, TimeSpan interval, int feature) {
                                writeQuantiles(view, interval, target(features).at(channel * ofOne + feature, first));
                            });
        });
    }
    return features;
}

} // namespace cawpe
