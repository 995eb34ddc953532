#pragma once

#include "core/support/matrix.h"

#include <stop_token>

namespace cawpe {

/// QUANT's features x series: for each channel, quantiles of fixed intervals of its points, its two differences and its
/// spectrum.
Matrix quantileFeatures(MatrixView series, int channels, const std::stop_token& stop);
/// The features of one channel.
int quantileFeatureCount(int length);

} // namespace cawpe
