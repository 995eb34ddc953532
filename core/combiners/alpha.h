#pragma once

#include <QString>

#include <limits>

namespace cawpe {

inline constexpr double DefaultAlpha = 4;
inline constexpr double InfiniteAlpha = std::numeric_limits<double>::infinity();

/// Alpha on a scale from 0 to 1, for the slider and for axes. The default of 4 stands at one third.
double alphaToPosition(double alpha);
double positionToAlpha(double position);
/// "4", "0.5", "∞".
QString alphaText(double alpha);

} // namespace cawpe
