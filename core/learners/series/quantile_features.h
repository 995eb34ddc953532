#pragma once

#include "core/support/matrix.h"

#include <stop_token>

namespace cawpe {

/// QUANT's features x series: quantiles of fixed intervals of the series, its two differences and its spectrum.
Matrix quantileFeatures(MatrixView series, const std::stop_token& stop);

} // namespace cawpe
