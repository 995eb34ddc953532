#pragma once

#include <span>
#include <vector>

namespace cawpe {

/// NaN if there are no values, or one of them is NaN.
double median(std::vector<double> values);
/// With divisor n - 1, leaving out NaN. NaN for fewer than two values.
double standardDeviation(std::vector<double> values);

/// A straight line through some points, and the share of their variance that it explains.
struct FittedLine {
    double intercept;
    double slope;
    double rSquared;
};

/// By least squares. Flat if `x` does not vary.
FittedLine fitLine(std::span<const double> x, std::span<const double> y);

} // namespace cawpe
