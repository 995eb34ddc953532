#include "core/learners/numeric/blanks.h"

#include "core/statistics/intervals.h"

#include <numbers>

namespace cawpe {
namespace {

/// The upper tail of chi-squared, by the cube root of Wilson and Hilferty (1931).
double chiSquaredP(double statistic, int degrees)
{
    const double variance = 2.0 / (9 * degrees);
    const double z = (std::cbrt(statistic / degrees) - 1 + variance) / std::sqrt(variance);
    return std::erfc(z / std::numbers::sqrt2) / 2;
}

double logLikelihoodGain(double observed, double expected)
{
    return observed > 0 ? observed * std::log(observed / expected) : 0;
}

} // namespace

bool blanksFollowClass(const Rows& rows, int feature, int tests)
{
    std::vector<int> blanks(rows.classCount());
    double share = 0;
    for (int i = 0; i < rows.size(); ++i) {
        if (std::isnan(rows.value(i, feature))) {
            ++blanks[rows.label(i)];
            ++share;
        }
    }
    share /= rows.size();
    const std::vector<int> counts = rows.classCounts();
    double gain = 0;
    int degrees = -1;
    for (int label = 0; label < rows.classCount(); ++label) {
        gain += logLikelihoodGain(blanks[label], counts[label] * share) +
                logLikelihoodGain(counts[label] - blanks[label], counts[label] * (1 - share));
        degrees += counts[label] > 0;
    }
    return degrees > 0 && chiSquaredP(2 * gain, degrees) < SignificanceLevel / tests;
}

} // namespace cawpe
