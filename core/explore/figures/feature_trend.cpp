#include "core/explore/figures/feature_trend.h"

#include "core/statistics/summaries.h"
#include "core/support/matrix.h"

#include <algorithm>

namespace cawpe {
namespace {

constexpr int MostRowsInTrend = 2000;
/// The commonest ones. A rarer category is hardly ever the likeliest.
constexpr int MostCategoriesInTrend = 12;

} // namespace

FeatureTrend::Plane FeatureTrend::Plane::through(std::span<const double> x, std::span<const double> y,
                                                 std::span<const double> values)
{
    // What x leaves unexplained of y is uncorrelated with x, so each slope can be fitted alone.
    constexpr double AsGoodAsCollinear = 0.999;
    const FittedLine yOnX = fitLine(x, y);
    std::vector<double> rest(y.size());
    for (std::size_t i = 0; i < y.size() && !(yOnX.rSquared > AsGoodAsCollinear); ++i)
        rest[i] = y[i] - yOnX.intercept - yOnX.slope * x[i];
    const FittedLine onX = fitLine(x, values);
    const double alongY = fitLine(rest, values).slope;
    return {.intercept = onX.intercept - alongY * yOnX.intercept,
            .alongX = onX.slope - alongY * yOnX.slope,
            .alongY = alongY};
}

FeatureTrend::FeatureTrend(const Column& column, std::span<const float> x, std::span<const float> y)
{
    std::vector<double> xs;
    std::vector<double> ys;
    std::vector<double> values;
    for (int row = 0; row < column.size(); row += column.size() / MostRowsInTrend + 1) {
        if (std::isnan(column[row] + x[row] + y[row]))
            continue;
        xs.push_back(x[row]);
        ys.push_back(y[row]);
        values.push_back(column[row]);
    }
    if (values.empty())
        return;
    m_least = std::ranges::min(values);
    m_most = std::ranges::max(values);
    std::vector<double> targets(values.size());
    if (!column.isCategorical()) {
        // The plane is moved to the median, which a skewed feature's mean lies far from.
        Plane plane = Plane::through(xs, ys, values);
        for (std::size_t i = 0; i < values.size(); ++i)
            targets[i] = values[i] - plane.at(xs[i], ys[i]);
        plane.intercept += median(targets);
        m_planes = {std::isfinite(plane.at(1, 1)) ? plane : Plane{.intercept = median(values)}};
        return;
    }
    std::vector<int> counts(column.categories().size());
    for (const double value : values)
        ++counts[int(value)];
    m_categories = indices(int(counts.size()));
    std::ranges::stable_sort(m_categories, std::greater(), [&](int category) { return counts[category]; });
    m_categories.resize(std::min<std::size_t>(m_categories.size(), MostCategoriesInTrend));
    std::erase_if(m_categories, [&](int category) { return counts[category] == 0; });
    for (const int category : m_categories) {
        std::ranges::transform(values, targets.begin(), [category](double value) { return value == category; });
        m_planes.push_back(Plane::through(xs, ys, targets));
    }
}

double FeatureTrend::valueAt(double x, double y) const
{
    if (m_planes.empty())
        return Missing;
    const auto highest = std::ranges::max_element(m_planes, {}, [x, y](const Plane& plane) { return plane.at(x, y); });
    return m_categories.empty() ? std::clamp(highest->at(x, y), m_least, m_most)
                                : m_categories[highest - m_planes.begin()];
}

} // namespace cawpe
