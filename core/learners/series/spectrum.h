#pragma once

#include "core/kernels/products.h"

namespace cawpe {

inline int spectrumSize(int padded)
{
    return padded / 2 + 1;
}

/// The magnitudes of each series' Fourier transform, after zeros are added to make `padded` points.
/// It writes spectrumSize(padded) features, from frequency 0.
void magnitudeSpectrum(kernels::Block series, int padded, kernels::Target magnitudes);

} // namespace cawpe
