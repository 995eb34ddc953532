#include "core/learners/series/series_reader.h"

#include "core/data/splitter.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

#include <boost/math/distributions/fisher_f.hpp>

#include <set>

namespace cawpe {
namespace {

using Scale = SeriesReader::Scale;

/// A deviation below this share of the mean is rounding.
constexpr double LeastDeviation = 1e-14;
/// Heights or spreads that vary by less than this share of the channel's deviation were normalised already.
constexpr double LeastLevelChange = 0.01;
/// The chance of keeping levels that say nothing of the class.
constexpr double Significance = 0.01;

Scale scaleOf(std::span<const double> points)
{
    const double largest = std::abs(std::ranges::max(points, {}, [](double point) { return std::abs(point); }));
    const double unit = largest > 0 ? std::ldexp(1.0, std::ilogb(largest)) : 1;
    double shift = 0;
    for (const double point : points)
        shift += point / unit - points.front() / unit;
    const double mean = points.front() / unit + shift / double(points.size());
    double squares = 0;
    for (const double point : points)
        squares += (point / unit - mean) * (point / unit - mean);
    const double deviation = std::sqrt(squares / double(points.size()));
    return {.unit = unit, .mean = mean, .deviation = deviation > LeastDeviation * std::abs(mean) ? deviation : 0};
}

/// The means and deviations of many series of one length, in one unit.
struct LevelsOfSeries {
    explicit LevelsOfSeries(std::span<const Scale> scales) : unit(std::ranges::max(scales, {}, &Scale::unit).unit)
    {
        for (const Scale& scale : scales) {
            means.push_back(scale.mean * (scale.unit / unit));
            deviations.push_back(scale.deviation * (scale.unit / unit));
        }
    }

    /// Of all their points together.
    Scale pooled() const
    {
        const Scale between = scaleOf(means);
        const double within = std::inner_product(deviations.begin(), deviations.end(), deviations.begin(), 0.0);
        return {.unit = unit,
                .mean = between.mean * between.unit,
                .deviation = std::hypot(between.deviation * between.unit, std::sqrt(within / double(means.size())))};
    }

    double unit;
    std::vector<double> means;
    std::vector<double> deviations;
};

/// One position for each class within each group, as a subject's other rows are no further evidence.
std::vector<int> independentPositions(const Rows& rows)
{
    std::vector<int> positions;
    for (const std::vector<int>& group : positionsByGroup(factsOf(rows), rows.size())) {
        std::set<int> classes;
        std::ranges::copy_if(group, std::back_inserter(positions),
                             [&](int i) { return classes.insert(rows.label(i)).second; });
    }
    return positions;
}

/// The p-value of a one-way analysis of variance of some positions, or 1 if their deviation is at most `negligible`.
double chanceOfClassDifferences(std::span<const double> ofEachRow, const Rows& train, std::span<const int> positions,
                                double negligible)
{
    const Rows rows = train.subset(positions);
    std::vector<double> values(positions.size());
    std::ranges::transform(positions, values.begin(), [&](int i) { return ofEachRow[i]; });
    const Scale all = scaleOf(values);
    const std::vector<int> counts = rows.classCounts();
    const double classes = double(std::ranges::count_if(counts, [](int count) { return count > 0; }));
    if (all.deviation * all.unit <= negligible || classes < 2 || rows.size() <= classes)
        return 1;
    std::vector<double> sums(counts.size());
    for (int row = 0; row < rows.size(); ++row)
        sums[rows.label(row)] += (values[row] / all.unit - all.mean) / all.deviation;
    double explained = 0;
    for (std::size_t label = 0; label < sums.size(); ++label)
        explained += sums[label] * sums[label] / std::max(counts[label], 1) / rows.size();
    if (explained >= 1)
        return 0;
    const double ratio = explained / (1 - explained) * (rows.size() - classes) / (classes - 1);
    return cdf(complement(boost::math::fisher_f(classes - 1, rows.size() - classes), ratio));
}

float scaled(double point, const Scale& scale)
{
    const double score = scale.deviation > 0 ? (point / scale.unit - scale.mean) / scale.deviation : 0;
    return float(std::clamp<double>(score, -FarthestPoint, FarthestPoint));
}

} // namespace

SeriesReader::SeriesReader(const Rows& train, Levels levels, const std::stop_token& stop)
    : m_channels(train.featureCount() % train.data().channels == 0 ? train.data().channels : 1),
      m_length(std::max(train.featureCount() / m_channels, 1))
{
    if (levels == Levels::Removed)
        return;
    const std::vector<int> judged = independentPositions(train);
    double leastChance = 1;
    for (int channel = 0; channel < m_channels; ++channel) {
        std::vector<Scale> scales;
        for (int row = 0; row < train.size(); ++row) {
            throwIfStopped(stop);
            scales.push_back(scaleOf(pointsOf(train, row, channel)));
        }
        const LevelsOfSeries found(scales);
        const double negligible = LeastLevelChange * m_shared.emplace_back(found.pooled()).deviation;
        leastChance = std::min({leastChance, chanceOfClassDifferences(found.means, train, judged, negligible),
                                chanceOfClassDifferences(found.deviations, train, judged, negligible)});
    }
    const int tests = 2 * m_channels;
    if (levels == Levels::Auto && leastChance * tests > Significance)
        m_shared.clear();
}

SeriesReader::SeriesReader(ModelReader& in, const Dataset& data)
    : m_channels(in.integer(1, std::max(data.featureCount(), 1))),
      m_length(std::max(data.featureCount() / m_channels, 1))
{
    for (int left = in.flag() ? m_channels : 0; left > 0; --left) {
        m_shared.push_back({.unit = in.real(), .mean = in.real(), .deviation = in.real()});
        ModelReader::require(m_shared.back().unit > 0);
    }
}

void SeriesReader::write(ModelWriter& out) const
{
    out.integer(m_channels);
    out.flag(!m_shared.empty());
    for (const Scale& scale : m_shared) {
        for (const double value : {scale.unit, scale.mean, scale.deviation})
            out.real(value);
    }
}

std::vector<double> SeriesReader::pointsOf(const Rows& rows, int row, int channel) const
{
    std::vector<double> points(m_length);
    int known = -1;
    for (int t = 0; t < std::min(m_length, rows.featureCount()); ++t) {
        const int feature = channel * m_length + t;
        points[t] = rows.column(feature).isCategorical() ? Missing : rows.value(row, feature);
        if (std::isnan(points[t]))
            continue;
        for (int gap = known + 1; gap < t; ++gap)
            points[gap] =
                known < 0 ? points[t] : std::lerp(points[known], points[t], double(gap - known) / (t - known));
        known = t;
    }
    std::fill(points.begin() + known + 1, points.end(), known < 0 ? 0.0 : double(points[known]));
    return points;
}

Matrix SeriesReader::read(const Rows& rows) const
{
    Matrix series(rows.size(), m_channels * m_length);
    for (int row = 0; row < rows.size(); ++row) {
        for (int channel = 0; channel < m_channels; ++channel) {
            const std::vector<double> points = pointsOf(rows, row, channel);
            const Scale scale = m_shared.empty() ? scaleOf(points) : m_shared[channel];
            std::ranges::transform(points, &series(row, channel * m_length),
                                   [&](double point) { return scaled(point, scale); });
        }
    }
    return series;
}

} // namespace cawpe
