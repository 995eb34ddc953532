#include "core/learners/series/spectrum.h"

#include <fftw3.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <mutex>

namespace cawpe {
namespace {

/// Arrays with the alignment that FFTW plans for.
struct Buffers {
    explicit Buffers(int length)
        : points(fftwf_alloc_real(length), fftwf_free), spectrum(fftwf_alloc_complex(spectrumSize(length)), fftwf_free)
    {
    }

    std::unique_ptr<float[], decltype(&fftwf_free)> points;
    std::unique_ptr<fftwf_complex[], decltype(&fftwf_free)> spectrum;
};

/// FFTW's planner is not thread-safe, though its plans are. Estimated plans do not depend on timing.
fftwf_plan planFor(int length, const Buffers& buffers)
{
    static std::mutex mutex;
    static auto& plans = *new std::map<int, fftwf_plan>; // Workers may outlive static destructors.
    const std::scoped_lock lock(mutex);
    fftwf_plan& plan = plans[length];
    if (!plan)
        plan = fftwf_plan_dft_r2c_1d(length, buffers.points.get(), buffers.spectrum.get(), FFTW_ESTIMATE);
    return plan;
}

} // namespace

void magnitudeSpectrum(kernels::Block series, int padded, kernels::Target magnitudes)
{
    const Buffers buffers(padded);
    fftwf_plan plan = planFor(padded, buffers);
    std::fill_n(buffers.points.get(), padded, 0.0F);
    for (int s = 0; s < series.rows; ++s) {
        std::copy_n(series.data + s * series.rowStep, series.cols, buffers.points.get());
        fftwf_execute_dft_r2c(plan, buffers.points.get(), buffers.spectrum.get());
        for (int k = 0; k < spectrumSize(padded); ++k) {
            const auto [real, imaginary] = buffers.spectrum[k];
            *magnitudes.at(k, s).data = std::sqrt(real * real + imaginary * imaginary);
        }
    }
}

} // namespace cawpe
