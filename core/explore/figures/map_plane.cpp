#include "core/explore/figures/map_plane.h"

#include "core/data/principal_components.h"
#include "core/explore/figures/feature_trend.h"
#include "core/support/random.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr double LargestDrawn = 1e30;

/// Categories are spread a little, so that their rows do not all hide behind one point.
std::vector<float> positionsOf(const Column& column, Seed seed)
{
    Rng rng(seed);
    std::vector<float> positions(column.size());
    for (int row = 0; row < column.size(); ++row)
        positions[row] = float(std::clamp(column[row], -LargestDrawn, LargestDrawn) +
                               (column.isCategorical() ? rng.uniform(-0.36, 0.36) : 0));
    return positions;
}

std::pair<double, double> rangeOf(const Axis& axis, const std::vector<float>& positions)
{
    if (!axis.categories.isEmpty())
        return {-0.5, double(axis.categories.size()) - 0.5};
    double low = INFINITY;
    double high = -INFINITY;
    for (const double position : positions) {
        low = std::fmin(low, position);
        high = std::fmax(high, position);
    }
    if (low > high)
        return {0, 1};
    const double pad = high > low ? 0.05 * (high - low) : std::max(1.0, std::abs(low));
    return {low - pad, high + pad};
}

MapPlane framed(MapPlane plane)
{
    std::tie(plane.extent.left, plane.extent.right) = rangeOf(plane.x, plane.rowX);
    std::tie(plane.extent.bottom, plane.extent.top) = rangeOf(plane.y, plane.rowY);
    return plane;
}

} // namespace

MapPlane MapPlane::ofFeatures(const Dataset& data, int xFeature, int yFeature)
{
    const Column& across = *data.features[xFeature];
    const Column& up = *data.features[yFeature];
    MapPlane plane{{.title = across.name(), .categories = across.categories()},
                   {.title = up.name(), .categories = up.categories()},
                   positionsOf(across, Seed{1}),
                   positionsOf(up, Seed{2})};
    if (const int others = data.featureCount() - (xFeature == yFeature ? 1 : 2); others > 0) {
        plane.explanation = fill(tr("A slice, with %1 at values typical of each place. Rows are projected onto "
                                    "it, so a row may lie in another class's region and still be right."),
                                 counted(others, tr("the %1 other feature"), tr("the %1 other features")));
    }
    // The order of categories means nothing, so nothing follows it.
    const std::vector<float> level(data.rowCount());
    std::vector<FeatureTrend> trends;
    for (const ColumnPtr& column : data.features)
        trends.emplace_back(*column, across.isCategorical() ? level : plane.rowX,
                            up.isCategorical() ? level : plane.rowY);
    plane.valueAt = [features = data.features, trends, xFeature, yFeature](int feature, double x, double y) {
        if (feature != xFeature && feature != yFeature)
            return trends[feature].valueAt(x, y);
        const double value = feature == xFeature ? x : y;
        const Column& column = *features[feature];
        if (!column.isCategorical())
            return value;
        return column.categories().isEmpty()
                   ? Missing
                   : std::clamp(std::round(value), 0.0, double(column.categories().size() - 1));
    };
    return framed(std::move(plane));
}

MapPlane MapPlane::ofPrincipalComponents(const Dataset& data, const Progress& progress)
{
    const auto components = std::make_shared<const PrincipalComponents>(data, progress);
    const auto title = [&](int axis) {
        return fill(tr("Component %1 (%2 of the variance)"), axis + 1, percent(components->varianceShare(axis), 0));
    };
    MapPlane plane{
        {.title = title(0)}, {.title = title(1)}, components->project(data, 0), components->project(data, 1)};
    plane.explanation = fill(tr("A slice through %1 features along their first two principal components. Rows are "
                                "projected onto it, so a row may lie in another class's region and still be right."),
                             groupedNumber(data.featureCount()));
    plane.valueAt = [components](int feature, double x, double y) { return components->valueAt(feature, x, y); };
    return framed(std::move(plane));
}

Dataset MapPlane::grid(const Dataset& like, Extent window, int columns, int rows) const
{
    Dataset cells = like.withRows(std::vector(std::size_t(columns) * rows, 0));
    std::ranges::fill(cells.labels, -1);
    for (int feature = 0; feature < like.featureCount(); ++feature) {
        std::vector<double> values;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column)
                values.push_back(valueAt(feature, std::lerp(window.left, window.right, (column + 0.5) / columns),
                                         std::lerp(window.bottom, window.top, (row + 0.5) / rows)));
        }
        cells.features[feature] = like.features[feature]->withValues(std::move(values));
    }
    return cells;
}

} // namespace cawpe
