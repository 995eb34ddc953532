#pragma once

#include <span>

namespace cawpe {

inline constexpr double SignificanceLevel = 0.05;

/// An estimate with its 95% bounds, which are NaN where there is too little to go on.
struct Interval {
    double value;
    double low;
    double high;
};

struct Difference {
    Interval interval;
    /// Two-sided, against no difference.
    double p;
};

/// NaN for no values.
double mean(std::span<const double> values);
/// With divisor n - 1. NaN for fewer than two values.
double sampleVariance(std::span<const double> values);

Interval wilsonInterval(double share, int count);
/// The normal interval of the mean of independent per-row differences.
Difference pairedDifference(std::span<const double> differences);
/// The exact test on the rows that only one of two classifiers gets right.
double mcNemarP(int onlyFirst, int onlySecond);
/// Nadeau and Bengio's (2003) t over overlapping resamples. A ratio of 0 gives the plain paired t-test.
Difference correctedT(std::span<const double> values, double testToTrainRatio);

} // namespace cawpe
