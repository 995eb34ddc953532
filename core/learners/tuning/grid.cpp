#include "core/learners/tuning/grid.h"

#include "core/learners/registry.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

GridAxis declaredAxis(const Param& param)
{
    if (!param.choices.isEmpty())
        return {param.key, param.choices, int(param.choices.indexOf(param.initial))};
    const double initial = param.initial.toDouble();
    double least = param.min > 0 ? param.min : (initial > 0 ? initial : std::min(1.0, param.max)) / 100;
    if (param.kind == Param::Kind::Integer)
        least = std::max(1.0, least);
    std::vector<double> values{param.min, initial};
    for (int exponent = int(std::floor(std::log10(least))); std::pow(10, exponent) <= param.max; ++exponent) {
        for (const int digit : {1, 2, 5}) {
            const double value = fill("%1e%2", digit, exponent).toDouble();
            if (value >= least && value <= param.max)
                values.push_back(value);
        }
    }
    return GridAxis::of(param.key, values, initial);
}

} // namespace

GridAxis GridAxis::of(QString key, std::vector<double> values, double start)
{
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    const auto nearest =
        std::ranges::min_element(values, {}, [start](double value) { return std::abs(value - start); });
    GridAxis axis{std::move(key), {}, int(nearest - values.begin())};
    for (const double value : values)
        axis.values << exactNumber(value);
    return axis;
}

GridPoint Grid::start() const
{
    GridPoint point;
    for (const GridAxis& axis : axes)
        point.push_back(axis.start);
    return point;
}

Recipe Grid::at(const GridPoint& point) const
{
    Recipe recipe = base;
    for (std::size_t i = 0; i < axes.size(); ++i)
        recipe.settings[axes[i].key] = axes[i].values[point[i]];
    return recipe;
}

Recipe Grid::trialAt(const GridPoint& point) const
{
    Recipe recipe = at(point);
    recipe.settings.insert(shortcuts);
    return recipe;
}

double Grid::pointCount() const
{
    double count = 1;
    for (const GridAxis& axis : axes)
        count *= double(axis.values.size());
    return count;
}

std::vector<GridPoint> Grid::points() const
{
    std::vector<GridPoint> all(static_cast<std::size_t>(pointCount()));
    for (std::size_t number = 0; number < all.size(); ++number) {
        std::size_t rest = number;
        for (const GridAxis& axis : axes) {
            all[number].push_back(int(rest % axis.values.size()));
            rest /= axis.values.size();
        }
    }
    return all;
}

Grid declaredGrid(const Recipe& base)
{
    Grid grid{base};
    for (const Param& param : learnerSpec(base.id).params) {
        if (param.kind != Param::Kind::Learner && !base.settings.contains(param.key))
            grid.axes.push_back(declaredAxis(param));
    }
    return grid;
}

} // namespace cawpe
