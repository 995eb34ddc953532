#include "core/statistics/summaries.h"

#include "core/statistics/hypothesis_tests.h"
#include "core/statistics/intervals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cawpe {

double median(std::vector<double> values)
{
    if (values.empty() || std::isnan(mean(values)))
        return NAN;
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

double standardDeviation(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return std::sqrt(sampleVariance(values));
}

FittedLine fitLine(std::span<const double> x, std::span<const double> y)
{
    const double meanX = mean(x);
    const double meanY = mean(y);
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        const double dx = trueDifference(x[i], meanX);
        const double dy = trueDifference(y[i], meanY);
        xx += dx * dx;
        xy += dx * dy;
        yy += dy * dy;
    }
    if (xx == 0 || yy == 0)
        return {meanY, 0, 0};
    return {meanY - xy / xx * meanX, xy / xx, xy * xy / (xx * yy)};
}

} // namespace cawpe
