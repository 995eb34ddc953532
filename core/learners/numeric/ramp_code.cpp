#include "core/learners/numeric/ramp_code.h"

#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {
namespace {

constexpr int MostRampsInAll = 256;
/// In interquartile ranges.
constexpr float SoftLimit = 3;
/// A narrower gap between two standardised values is rounding.
constexpr float LeastGap = 1e-6F;

} // namespace

RampCode::RampCode(MatrixView inputs, int ramps, const std::stop_token& stop)
{
    std::vector<std::vector<float>> numbers(inputs.cols());
    std::vector<float> sorted(inputs.rows());
    for (int input = 0; input < inputs.cols(); ++input) {
        throwIfStopped(stop);
        for (int row = 0; row < inputs.rows(); ++row)
            sorted[row] = inputs(row, input);
        std::ranges::sort(sorted);
        const float range = sorted.back() - sorted.front();
        const float quartiles = sorted[sorted.size() * 3 / 4] - sorted[sorted.size() / 4];
        const bool isIndicator =
            *std::ranges::upper_bound(std::span(sorted).first(sorted.size() - 1), sorted.front()) == sorted.back();
        const float unit = isIndicator ? range : quartiles > LeastGap ? quartiles : range / 2;
        m_codes.push_back({.input = input, .centre = sorted[sorted.size() / 2], .slope = 1 / std::max(unit, LeastGap)});
        if (!isIndicator)
            numbers[input] = sorted;
    }
    const auto numberCount = std::ranges::count_if(numbers, [](const auto& values) { return !values.empty(); });
    ramps = std::min(ramps, MostRampsInAll / std::max(1, int(numberCount)));
    for (int input = 0; input < inputs.cols() && ramps > 1; ++input) {
        const std::vector<float>& values = numbers[input];
        for (int ramp = 0; ramp < ramps && !values.empty(); ++ramp) {
            const float low = values[(values.size() - 1) * ramp / ramps];
            const float high = values[(values.size() - 1) * (ramp + 1) / ramps];
            if (high - low > LeastGap)
                m_codes.push_back(
                    {.input = input, .centre = (low + high) / 2, .slope = 1 / (high - low), .isRamp = true});
        }
    }
}

RampCode::RampCode(ModelReader& in, int inputs)
{
    for (int left = in.count(); left > 0; --left)
        m_codes.push_back(
            {.input = in.index(inputs), .centre = in.single(), .slope = in.single(), .isRamp = in.flag()});
}

Matrix RampCode::encode(MatrixView inputs, const std::stop_token& stop) const
{
    Matrix coded(inputs.rows(), width() + 1, 1);
    for (int row = 0; row < inputs.rows(); ++row) {
        throwIfStopped(stop);
        std::ranges::transform(m_codes, coded.row(row).begin(), [&](const Code& code) {
            const float value = (inputs(row, code.input) - code.centre) * code.slope;
            return code.isRamp ? std::clamp(value, -0.5F, 0.5F)
                               : value / std::sqrt(1 + value * value / (SoftLimit * SoftLimit));
        });
    }
    return coded;
}

void RampCode::write(ModelWriter& out) const
{
    out.count(m_codes.size());
    for (const Code& code : m_codes) {
        out.integer(code.input);
        out.real(code.centre);
        out.real(code.slope);
        out.flag(code.isRamp);
    }
}

} // namespace cawpe
