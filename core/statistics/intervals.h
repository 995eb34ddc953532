#pragma once

#include <span>
#include <vector>

namespace cawpe {

inline constexpr double SignificanceLevel = 0.05;

/// An estimate with its 95% bounds, which are NaN where there is too little to go on.
struct Interval {
    double value;
    double low;
    double high;
};

/// One score less another, on the same rows.
struct Difference {
    Interval interval;
    /// Two-sided, against no difference.
    double p;
};

/// NaN for no values.
double mean(std::span<const double> values);
/// Leaves out NaN.
double meanOfDefined(std::vector<double> values);
/// With divisor n - 1. NaN for fewer than two values.
double sampleVariance(std::span<const double> values);

/// How far an estimate would vary between samples, from its rows' influences added up within independent units.
struct Spread {
    double variance;
    int units;
    /// Units of several rows are few enough to call for Student's t.
    bool isClustered;
    /// The share of all rows in the unit of a typical row.
    double unitShare = 0;

    /// `unitOf` gives each row's unit, from 0. Empty means that each row is one.
    static Spread of(std::span<const double> influences, std::span<const int> unitOf = {});
    /// Symmetric about `value`.
    Difference around(double value) const;
    /// Wilson's, for as many rows as would give this variance (Korn and Graubard, 1998). A share of 0 or 1 has no
    /// variance, and counts as one of `fewestRows`.
    Interval aroundShare(double share, int fewestRows) const;
};

Interval wilsonInterval(double share, double count);
/// The normal interval of the mean of independent per-row differences.
Difference pairedDifference(std::span<const double> differences);
/// The exact test on the rows that only one of two classifiers gets right.
double mcNemarP(int onlyFirst, int onlySecond);
/// Nadeau and Bengio's (2003) t over overlapping resamples. A ratio of 0 gives the plain paired t-test.
Difference correctedT(std::span<const double> values, double testToTrainRatio);

} // namespace cawpe
