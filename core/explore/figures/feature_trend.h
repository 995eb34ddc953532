#pragma once

#include "core/data/dataset.h"

namespace cawpe {

/// How a feature goes with the two axes of a map, by least squares.
class FeatureTrend {
public:
    /// `x` and `y` are the rows' places on the map. An axis that is to have no say is 0 throughout.
    FeatureTrend(const Column& column, std::span<const float> x, std::span<const float> y);

    /// The number that is typical there, within the feature's range, or the likeliest category.
    double valueAt(double x, double y) const;

private:
    struct Plane {
        double intercept = 0;
        double alongX = 0;
        double alongY = 0;

        static Plane through(std::span<const double> x, std::span<const double> y, std::span<const double> values);
        double at(double x, double y) const { return intercept + alongX * x + alongY * y; }
    };

    /// One for a number, or one for the share of each of `m_categories`. None if every value is missing.
    std::vector<Plane> m_planes;
    std::vector<int> m_categories;
    double m_least = 0;
    double m_most = 0;
};

} // namespace cawpe
