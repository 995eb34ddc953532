#pragma once

#include "core/data/rows.h"
#include "core/kernels/series_features.h"
#include "core/learners/numeric/algebra.h"

#include <optional>

namespace cawpe {

/// Longer series are refused: one elastic distance could no longer be stopped promptly.
inline constexpr int MostSeriesPoints = 10000;

struct TimeSpan {
    int start;
    int length;
};

/// Labelled series, one a row. The classes are numbered without gaps, and at least two occur.
struct SeriesSet {
    Matrix series;
    std::vector<int> labels;
    int classes = 0;

    int size() const { return series.rows(); }
    int length() const { return series.cols(); }
};

/// Reads a row's features as the points of a series. A gap or a categorical cell takes the straight line between its
/// neighbours, and a gap at an end takes the nearest value.
class SeriesReader {
public:
    /// Each series is z-normalised by itself.
    SeriesReader() = default;
    /// Every series is shifted and scaled alike, by the mean and deviation of all of `train`, so levels are kept.
    explicit SeriesReader(const Rows& train);

    Matrix read(const Rows& rows) const;

    /// Long doubles, because sums and squares of finite doubles can overflow.
    struct Scale {
        long double mean = 0;
        long double factor = 0;
    };

private:
    std::optional<Scale> m_shared;
};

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
