#include "core/statistics/intervals.h"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <map>
#include <numbers>
#include <numeric>

namespace cawpe {
namespace {

constexpr double NormalQuantile = 1.959963984540054;
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using StudentsT = boost::math::students_t_distribution<double, InDoubles>;

} // namespace

double mean(std::span<const double> values)
{
    return values.empty() ? NAN : std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
}

double meanOfDefined(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return mean(values);
}

double sampleVariance(std::span<const double> values)
{
    const double centre = mean(values);
    double squares = 0;
    for (const double value : values)
        squares += (value - centre) * (value - centre);
    return values.size() < 2 ? NAN : squares / double(values.size() - 1);
}

Spread Spread::of(std::span<const double> influences, std::span<const int> unitOf)
{
    std::map<int, double> sums;
    std::map<int, double> shares;
    for (std::size_t row = 0; row < unitOf.size(); ++row) {
        sums[unitOf[row]] += influences[row];
        shares[unitOf[row]] += 1 / double(unitOf.size());
    }
    if (unitOf.empty())
        return {std::inner_product(influences.begin(), influences.end(), influences.begin(), 0.0),
                int(influences.size()), false};
    Spread spread{0, int(sums.size()), true};
    for (const auto& [unit, sum] : sums) {
        spread.variance += sum * sum;
        spread.unitShare += shares[unit] * shares[unit];
    }
    return spread;
}

Difference Spread::around(double value) const
{
    if (units < 2 || std::isnan(value + variance))
        return {{value, NAN, NAN}, NAN};
    const double error = std::sqrt(variance * units / (units - 1));
    if (error == 0)
        return {{value, value, value}, value == 0 ? 1.0 : 0.0};
    const double half = (isClustered ? quantile(StudentsT(units - 1), 0.975) : NormalQuantile) * error;
    const double p = isClustered ? 2 * cdf(complement(StudentsT(units - 1), std::abs(value) / error))
                                 : std::erfc(std::abs(value) / error / std::numbers::sqrt2);
    return {{value, value - half, value + half}, p};
}

Interval Spread::aroundShare(double share, int fewestRows) const
{
    constexpr double NoVariance = 1e-18;
    if ((isClustered && units < 2) || std::isnan(share + variance))
        return {share, NAN, NAN};
    if (variance < NoVariance || share * (1 - share) < NoVariance)
        return wilsonInterval(share, std::min(fewestRows, units));
    const double widening =
        isClustered ? std::pow(quantile(StudentsT(units - 1), 0.975) / NormalQuantile, 2) * units / (units - 1) : 1;
    // Few units may by luck include none that goes wholly the rarer way, which hides most of the variance. Half of one
    // is added, as Agresti and Coull add rows.
    const double rarer = (std::min(share, 1 - share) + unitShare / 2) / (1 + unitShare / 2);
    const double hidden = std::pow(unitShare * (1 - 2 * share), 2) / 2;
    return wilsonInterval(share, rarer * (1 - rarer) / (variance * widening + hidden));
}

Interval wilsonInterval(double share, double count)
{
    const double pull = NormalQuantile * NormalQuantile / count;
    const double centre = (share + pull / 2) / (1 + pull);
    const double half = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return {share, std::max(0.0, centre - half), std::min(1.0, centre + half)};
}

Difference pairedDifference(std::span<const double> differences)
{
    const double centre = mean(differences);
    const double error = std::sqrt(sampleVariance(differences) / double(differences.size()));
    const double p = centre == 0 ? 1 : std::erfc(std::abs(centre) / error / std::numbers::sqrt2);
    return {{centre, centre - NormalQuantile * error, centre + NormalQuantile * error}, p};
}

double mcNemarP(int onlyFirst, int onlySecond)
{
    if (onlyFirst == onlySecond)
        return 1;
    const boost::math::binomial_distribution<double, InDoubles> fairCoin(onlyFirst + onlySecond, 0.5);
    return std::min(1.0, 2 * cdf(fairCoin, std::min(onlyFirst, onlySecond)));
}

Difference correctedT(std::span<const double> values, double testToTrainRatio)
{
    const double centre = mean(values);
    const auto count = double(values.size());
    if (count < 2)
        return {{centre, NAN, NAN}, NAN};
    const double error = std::sqrt((1 / count + testToTrainRatio) * sampleVariance(values));
    if (error == 0)
        return {{centre, centre, centre}, centre == 0 ? 1.0 : 0.0};
    const double half = quantile(StudentsT(count - 1), 0.975) * error;
    return {{centre, centre - half, centre + half},
            2 * cdf(complement(StudentsT(count - 1), std::abs(centre / error)))};
}

} // namespace cawpe
