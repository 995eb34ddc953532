#include "ui/charts/scale.h"

#include "core/support/text.h"

#include <algorithm>

namespace cawpe {
namespace {

/// A round step is at most 2.5 times the rough one, so this many intervals hold two of them.
constexpr double SureOfTwoTicks = 5;
/// Marks that dip below zero by less than this share of a step do not get a whole step of negative values.
constexpr double SlightDip = 0.2;

/// The values that marks reach along one axis.
struct Reach {
    bool horizontal;
    double low = INFINITY;
    double high = -INFINITY;
    bool hasPoints = false;

    void take(double value)
    {
        if (std::isfinite(value)) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    void take(const std::vector<double>& values)
    {
        for (const double value : values)
            take(value);
    }

    void operator()(const Line& line) { take(horizontal ? line.x : line.y); }
    void operator()(const Band& band)
    {
        take(horizontal ? band.x : band.low);
        take(horizontal ? band.x : band.high);
    }
    void operator()(const Bars& bars)
    {
        for (const Bar& bar : bars.bars) {
            if (bars.horizontal == horizontal)
                take({bars.asDots ? bar.to : bar.from, bar.to, bar.low, bar.high});
            else
                take({bar.position - bars.thickness / 2, bar.position + bars.thickness / 2});
        }
    }
    void operator()(const Points& points)
    {
        hasPoints = true;
        for (const Point& point : points.points)
            take(horizontal ? point.x : point.y);
    }
    void operator()(const Cells& cells)
    {
        for (const Cell& cell : cells.cells)
            take({(horizontal ? cell.x : cell.y) - 0.5, (horizontal ? cell.x : cell.y) + 0.5});
    }
    void operator()(const Raster& raster)
    {
        take(horizontal ? std::vector{raster.left, raster.right} : std::vector{raster.bottom, raster.top});
    }
    void operator()(const Rule& rule) { take(rule.vertical == horizontal ? rule.value : NAN); }
    void operator()(const Note& note) { take(horizontal ? note.x : note.y); }
};

double roundStep(double span, double intervals, Axis::Format format)
{
    const double rough = span / std::max(intervals, 2.0);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    double step = 10 * power;
    for (const double factor : {5.0, 2.5, 2.0, 1.0}) {
        const bool isQuarter = format == Axis::Percent && power > 0.05;
        if (factor * power >= rough * 0.999 && (factor != 2.5 || isQuarter))
            step = factor * power;
    }
    return format == Axis::Integer ? std::max(1.0, step) : step;
}

QString tickText(double value, double step, Axis::Format format)
{
    const bool hundredths = format == Axis::Percent || format == Axis::Points;
    const int decimals = std::max(0, int(std::ceil(-std::log10(step * (hundredths ? 100 : 1)) - 1e-6)));
    if (format == Axis::Points)
        return signedPoints(value, decimals);
    QString text;
    if (format == Axis::Percent)
        text = percent(value, decimals);
    else if (decimals > 6 || std::abs(value) >= 1e9)
        text = QString::number(value, 'g', 6);
    else
        text = std::abs(value) >= 10000 && decimals == 0 ? groupedNumber(std::llround(value))
                                                         : fixedNumber(value, decimals);
    return text.replace('-', u'−');
}

std::pair<double, double> fittedRange(const Panel& panel, const Axis& axis, bool horizontal)
{
    Reach reach{horizontal};
    if (std::isnan(axis.min) || std::isnan(axis.max)) {
        for (const Mark& mark : panel.marks)
            std::visit(reach, mark);
    }
    reach.take({axis.min, axis.max});
    if (reach.low > reach.high)
        return {0, 1};
    reach.low = std::clamp(reach.low, -1e300, 1e300);
    reach.high = std::clamp(reach.high, -1e300, 1e300);
    const double span = reach.high - reach.low;
    const double least = span > 0 || axis.leastSpan > 0 ? axis.leastSpan : std::max(1.0, std::abs(reach.low) * 0.1);
    const double pad = std::max((least - span) / 2, reach.hasPoints ? span * 0.02 : 0);
    double low = reach.low - pad;
    double high = reach.high + pad;
    if (axis.format == Axis::Percent && reach.low >= 0 && reach.high <= 1) {
        // A share never shows less than 0 or more than 100%, so the room goes to the other end.
        low = std::max(0.0, low - std::max(0.0, high - 1));
        high = std::min(1.0, std::max(high, low + least));
    }
    return {std::isnan(axis.min) ? low : axis.min, std::isnan(axis.max) ? std::max(high, axis.min + least) : axis.max};
}

} // namespace

Scale Scale::of(const Panel& panel, Qt::Orientation orientation, double pixels)
{
    const bool horizontal = orientation == Qt::Horizontal;
    const Axis& axis = horizontal ? panel.x : panel.y;
    if (!axis.categories.isEmpty()) {
        // A limit may trim the first or last category.
        const double first = std::fmax(axis.min, -0.5);
        const double last = std::fmin(axis.max, double(axis.categories.size()) - 0.5);
        const bool trims = first < 0 && last > double(axis.categories.size()) - 1;
        const Scale scale = trims ? Scale{first, last} : Scale{-0.5, double(axis.categories.size()) - 0.5};
        return horizontal ? scale : Scale{scale.end, scale.start};
    }
    const auto [start, end] = fittedRange(panel, axis, horizontal);
    Scale scale{start, end == start ? start + 1 : end};
    if (axis.hidden)
        return scale;
    if (!axis.ticks.empty()) {
        std::ranges::copy_if(axis.ticks, std::back_inserter(scale.ticks),
                             [&](const Tick& tick) { return std::abs(scale.share(tick.value) - 0.5) < 0.5001; });
        return scale;
    }
    const double span = std::abs(scale.end - scale.start);
    double step = roundStep(span, std::min(pixels / (horizontal ? 62 : 28), 8.0), axis.format);
    // Between fixed limits a wide step may leave a single tick, which gives no scale.
    const bool isFixed = !std::isnan(axis.min + axis.max);
    if (isFixed && std::floor(std::max(start, end) / step + 1e-6) <= std::ceil(std::min(start, end) / step - 1e-6))
        step = roundStep(span, SureOfTwoTicks, axis.format);
    if (!std::isfinite(step) || step <= 0)
        return scale;
    if (std::isnan(axis.min) && start < 0 && start > -SlightDip * step && end > step)
        scale.start = -SlightDip * step;
    else if (std::isnan(axis.min))
        scale.start = std::floor(scale.start / step + 1e-6) * step;
    if (std::isnan(axis.max))
        scale.end = std::ceil(scale.end / step - 1e-6) * step;
    const double first = std::ceil(std::min(scale.start, scale.end) / step - 1e-6);
    for (int i = 0; i < 30 && first + i <= std::max(scale.start, scale.end) / step + 1e-6; ++i) {
        const double value = (first + i) * step + 0.0; // Adding zero turns -0 into 0.
        scale.ticks.push_back({value, tickText(value, step, axis.format)});
    }
    return scale;
}

QRectF Plot::rectOf(const Bars& bars, const Bar& bar) const
{
    constexpr double ThickestPixels = 44; // Per category: two bars in a tall panel should not be slabs.
    const double unit = bars.horizontal ? area.height() / std::abs(y.end - y.start) : INFINITY;
    const double half =
        bars.thickness / 2 * (bars.horizontal && y.ticks.empty() ? std::min(1.0, ThickestPixels / unit) : 1);
    return bars.horizontal ? toRect(bar.from, bar.position - half, bar.to, bar.position + half)
                           : toRect(bar.position - half, bar.from, bar.position + half, bar.to);
}

QLineF Plot::lineOf(const Rule& rule) const
{
    const QPointF at = toPixel(rule.value, rule.value);
    return rule.vertical ? QLineF(at.x(), area.top(), at.x(), area.bottom())
                         : QLineF(area.left(), at.y(), area.right(), at.y());
}

QPointF Plot::clamped(QPointF pixel) const
{
    return {std::clamp(pixel.x(), area.left(), area.right()), std::clamp(pixel.y(), area.top(), area.bottom())};
}

bool Plot::shows(QPointF pixel) const
{
    return std::isfinite(pixel.x() + pixel.y()) && area.adjusted(-1, -1, 1, 1).contains(pixel);
}

QString valueText(const Axis& axis, double value)
{
    if (!axis.categories.isEmpty())
        return axis.categories.value(std::lround(value));
    if (axis.format == Axis::Percent)
        return percent(value, 2);
    if (axis.format == Axis::Points)
        return signedPoints(value, 2);
    return std::isinf(value) ? QStringLiteral("∞") : roundedNumber(value, 5);
}

} // namespace cawpe
