#pragma once

#include "core/data/rows.h"
#include "core/support/matrix.h"

#include <stop_token>

namespace cawpe {

class ModelReader;
class ModelWriter;

/// No scaled point is larger, which keeps a row far outside the training range from overflowing a sum of squares.
inline constexpr float FarthestPoint = 1e4F;

/// Whether the height and spread of a series count, or only its shape.
enum class Levels {
    /// They are kept if they differ between the training rows' classes by more than chance.
    Auto,
    Kept,
    Removed,
};

/// Reads a row's features as the points of a series, and scales each channel by itself. A gap or a categorical cell
/// takes the straight line between its neighbours, and a gap at an end takes the nearest value.
class SeriesReader {
public:
    /// To keep levels, a channel is scaled alike in every series, by its mean and deviation over all of `train`.
    /// Otherwise it is z-normalised in each series.
    SeriesReader(const Rows& train, Levels levels, const std::stop_token& stop);
    /// Reads what write() wrote.
    SeriesReader(ModelReader& in, const Dataset& data);
    void write(ModelWriter& out) const;

    bool keepsLevels() const { return !m_shared.empty(); }
    int channels() const { return m_channels; }
    /// The points in one channel.
    int length() const { return m_length; }
    /// A series a row, with its channels one after another.
    Matrix read(const Rows& rows) const;

    /// The mean and deviation of some points. Both are in a unit near the largest point, so no square overflows.
    struct Scale {
        double unit;
        double mean;
        /// 0 if the points are equal but for rounding.
        double deviation;
    };

private:
    std::vector<double> pointsOf(const Rows& rows, int row, int channel) const;

    int m_channels;
    int m_length;
    /// For each channel. Empty if levels are removed.
    std::vector<Scale> m_shared;
};

} // namespace cawpe
