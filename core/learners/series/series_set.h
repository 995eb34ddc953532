#pragma once

#include "core/data/rows.h"
#include "core/kernels/series_features.h"
#include "core/learners/numeric/algebra.h"

namespace cawpe {

/// Longer channels are refused: one elastic distance could no longer be stopped promptly.
inline constexpr int MostSeriesPoints = 10000;

struct TimeSpan {
    int start;
    int length;
};

/// What a model of series maps from and to.
struct SeriesShape {
    /// The points in one channel.
    int length;
    int channels;
    int classes;
};

/// Labelled series, one a row, with a series' channels one after another. The classes are numbered without gaps, and at
/// least two occur. If the facts have groups, there are two or more.
struct SeriesSet {
    Matrix series;
    std::vector<int> labels;
    int classes = 0;
    int channels = 1;
    RowFacts facts;

    int size() const { return series.rows(); }
    int length() const { return series.cols() / channels; }
    SeriesShape shape() const { return {.length = length(), .channels = channels, .classes = classes}; }
};

/// One channel of every series.
Matrix channelOf(MatrixView series, int channels, int channel);

/// Applies a function of series with one channel to each channel, and joins its results as the channels were.
template <typename Function>
Matrix eachChannel(MatrixView series, int channels, Function function)
{
    const Matrix apart = function(MatrixView(series.data(), series.rows() * channels, series.cols() / channels));
    Matrix joined(series.rows(), apart.cols() * channels);
    std::ranges::copy(apart.values(), joined.data());
    return joined;
}

/// A flat piece becomes zeros.
void zNormalise(std::span<float> values);
/// Each point less the one before it. A lone point gives one zero.
Matrix differences(MatrixView series);

/// Calls body(first, rows) on runs of at most `most` rows.
template <typename Body>
void forEachSlice(MatrixView series, int most, const std::stop_token& stop, Body body)
{
    inRuns(series.rows(), most, stop, [&](int first, int count) { body(first, series.slice(first, count)); });
}

} // namespace cawpe
