#include "ui/charts/hit_test.h"

#include "core/support/text.h"

#include <QLineF>

#include <algorithm>

namespace cawpe {
namespace {

QString named(const QString& name, const QString& value)
{
    return name.isEmpty() ? value : fill("%1: %2", name, value);
}

std::size_t nearestIndex(const std::vector<double>& xs, double x)
{
    return std::ranges::min_element(xs, {},
                                    [x](double value) { return std::isnan(value) ? INFINITY : std::abs(value - x); }) -
           xs.begin();
}

QString barTip(const Panel& panel, const Bars& bars, const Bar& bar)
{
    if (!bar.tip.isEmpty())
        return bar.tip;
    const Axis& along = bars.horizontal ? panel.x : panel.y;
    QString value = valueText(along, bars.asDots ? bar.to : bar.to - bar.from);
    if (!std::isnan(bar.low))
        value += fill(tr(" (%1 to %2)"), valueText(along, bar.low), valueText(along, bar.high));
    return valueText(bars.horizontal ? panel.y : panel.x, bar.position) + '\n' + named(bars.name, value);
}

QString pointTip(const Panel& panel, const Points& points, int item)
{
    const Point& point = points.points[item];
    return points.tip ? points.tip(item)
                      : named(points.name, fill("%1, %2", valueText(panel.x, point.x), valueText(panel.y, point.y)));
}

QString cellTip(const Panel& panel, const Cells& cells, int item)
{
    const Cell& cell = cells.cells[item];
    const QString place = fill("%1, %2", valueText(panel.y, cell.y), valueText(panel.x, cell.x));
    return cells.tip ? cells.tip(item) : named(place, roundedNumber(cell.value));
}

struct MarkTester {
    const Panel& panel;
    const Plot& plot;
    QPointF pixel;

    std::optional<Hit> operator()(const Bars& bars) const
    {
        for (const Bar& bar : bars.bars) {
            const Bar reach =
                bars.asDots ? Bar{bar.position, std::fmin(bar.low, bar.to), std::fmax(bar.high, bar.to)} : bar;
            const double slack = bars.asDots ? 7 : 1;
            if (std::isnan(bar.to) || !plot.rectOf(bars, reach).adjusted(-slack, -slack, slack, slack).contains(pixel))
                continue;
            return Hit{barTip(panel, bars, bar), bar.key};
        }
        return {};
    }

    std::optional<Hit> operator()(const Points& points) const
    {
        const auto gap = [this](const Point& point) {
            return (plot.toPixel(point.x, point.y) - pixel).manhattanLength() - point.size;
        };
        const auto nearest = std::ranges::min_element(points.points, {}, gap);
        if (nearest == points.points.end() || !(gap(*nearest) < 6))
            return {};
        if (!points.tip && nearest->key < 0 && points.name.isEmpty())
            return {};
        return Hit{pointTip(panel, points, int(nearest - points.points.begin())), nearest->key};
    }

    std::optional<Hit> operator()(const Cells& cells) const
    {
        const auto cell =
            std::ranges::find_if(cells.cells, [this](const Cell& each) { return plot.rectOf(each).contains(pixel); });
        if (cell == cells.cells.end())
            return {};
        return Hit{cellTip(panel, cells, int(cell - cells.cells.begin())), cell->key};
    }

    std::optional<Hit> operator()(const Raster& raster) const
    {
        const QPointF value = plot.toValue(pixel);
        const double column = (value.x() - raster.left) / (raster.right - raster.left) * raster.columns;
        const double row = (value.y() - raster.bottom) / (raster.top - raster.bottom) * raster.rows;
        if (!(column >= 0 && column < raster.columns && row >= 0 && row < raster.rows) || raster.inkNames.isEmpty())
            return {};
        const int cell = int(row) * raster.columns + int(column);
        return Hit{named(raster.inkNames.value(raster.inkOf[cell]), percent(raster.strength[cell], 0))};
    }

    std::optional<Hit> operator()(const auto& /*lineOrText*/) const { return {}; }
};

QString linesTip(const Panel& panel, double x)
{
    constexpr int MostLines = 12;
    QStringList tip;
    const auto add = [&](const auto& mark, auto describe) {
        const std::size_t i = nearestIndex(mark.x, x);
        if (mark.name.isEmpty() || i == mark.x.size() || tip.size() > MostLines)
            return;
        if (tip.isEmpty())
            tip << named(panel.x.title, valueText(panel.x, mark.trueX.empty() ? mark.x[i] : mark.trueX[i]));
        tip << named(mark.name, describe(i));
    };
    for (auto mark = panel.marks.rbegin(); mark != panel.marks.rend(); ++mark) {
        if (const auto* line = std::get_if<Line>(&*mark))
            add(*line, [&](std::size_t i) { return valueText(panel.y, line->y[i]); });
        if (const auto* band = std::get_if<Band>(&*mark))
            add(*band, [&](std::size_t i) {
                return fill(tr("%1 to %2"), valueText(panel.y, band->low[i]), valueText(panel.y, band->high[i]));
            });
    }
    return tip.join('\n');
}

} // namespace

Hit hitTest(const Panel& panel, const Plot& plot, QPointF pixel)
{
    for (auto mark = panel.marks.rbegin(); mark != panel.marks.rend(); ++mark) {
        if (const std::optional<Hit> hit = std::visit(MarkTester{panel, plot, pixel}, *mark))
            return *hit;
    }
    return {linesTip(panel, plot.toValue(pixel).x())};
}

QString tipOf(const Panel& panel, const Mark& mark, int item)
{
    if (const auto* bars = std::get_if<Bars>(&mark))
        return barTip(panel, *bars, bars->bars[item]);
    if (const auto* points = std::get_if<Points>(&mark))
        return pointTip(panel, *points, item);
    return cellTip(panel, std::get<Cells>(mark), item);
}

} // namespace cawpe
