#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {

Dataset planeGrid(const Dataset& like)
{
    const auto centre = [](int cell) { return (cell + 0.5) * 2 / PlaneCells - 1; };
    std::vector<Spot> centres;
    for (int cell = 0; cell < PlaneCells * PlaneCells; ++cell)
        centres.push_back({centre(cell % PlaneCells), centre(cell / PlaneCells), -1});
    Dataset grid = planeDataset(centres, {});
    grid.classes = like.classes;
    return grid;
}

Panel planePanel(const QString& title)
{
    const Axis side{.min = -1, .max = 1, .hidden = true};
    return {.title = title, .x = side, .y = side, .square = true};
}

Line planeOutline()
{
    constexpr double Edge = 0.99; // On the very edge, half of the line would be clipped.
    return {.ink = {Ink::Muted},
            .x = {-Edge, Edge, Edge, -Edge, -Edge},
            .y = {-Edge, -Edge, Edge, Edge, -Edge},
            .width = 1};
}

Raster planeRegions(MatrixView gridProbabilities, const QStringList& classes)
{
    return regionRaster(gridProbabilities, PlaneCells, {-1, 1, -1, 1}, classes);
}

Points planePoints(const Rows& rows, float size)
{
    Points points;
    for (int i = 0; i < rows.size(); ++i)
        points.points.push_back({float(rows.value(i, 0)), float(rows.value(i, 1)), Ink::ofClass(rows.label(i)), size});
    return points;
}

DemoSplit planeSplit(const DemoContext& context, int rows)
{
    const auto draw = [&](int count, const char* name) {
        return generateSpots({context.word("shape"), count, context.number("noise")}, context.seed().named(name));
    };
    return {context, draw(rows, "train"), draw(1000, "test")};
}

Axis axisAround(const QString& title, Axis::Format format, const Numbers& values, double leastSpan)
{
    auto [low, high] = std::ranges::minmax(values);
    const double margin = std::max(0.04 * (high - low), (leastSpan - (high - low)) / 2);
    const double step = high - low > 0.12 ? 0.05 : 0.01;
    low = std::floor((low - margin) / step) * step;
    high = std::ceil((high + margin) / step) * step;
    if (format == Axis::Percent)
        return {title, format, std::max(0.0, low), std::min(1.0, high)};
    return {title, format, low, high};
}

Axis accuracyAxis(const Numbers& values)
{
    return axisAround(tr("Accuracy on the test rows"), Axis::Percent, values);
}

Line countedLine(Line style, const Numbers& values)
{
    style.x = evenSteps(1, double(values.size()), 1);
    style.y = values;
    return style;
}

QStringList numerals(int count)
{
    QStringList names;
    for (int number = 1; number <= count; ++number)
        names << QString::number(number);
    return names;
}

void markPoint(Panel& panel, double x, double y, const QString& label, Ink ink)
{
    const double width = panel.x.max - panel.x.min;
    const double height = panel.y.max - panel.y.min;
    // The label goes on whichever side the last curve leaves free.
    const bool isLeft = x - panel.x.min > 0.18 * width;
    const double beside = x + (isLeft ? -0.12 : 0.12) * width;
    bool isBelow = false;
    if (const auto* curve = panel.marks.empty() ? nullptr : std::get_if<Line>(&panel.marks.back())) {
        const auto nearest = std::ranges::min_element(curve->x, {}, [&](double at) { return std::abs(at - beside); });
        isBelow = curve->y[nearest - curve->x.begin()] > y + 0.01 * height;
    }
    const Note note{x,
                    y + (isBelow ? -0.015 : 0.015) * height,
                    label,
                    {Ink::Strong},
                    (isBelow ? Qt::AlignBottom : Qt::AlignTop) | (isLeft ? Qt::AlignLeft : Qt::AlignRight)};
    panel.marks.insert(panel.marks.end(), {Points{.points = {{float(x), float(y), ink, 6.5, -1, true}}}, note});
}

Rule handleAt(double x, const QString& label)
{
    return {true, x, {Ink::Accent}, label, false, true};
}

std::function<QMap<QString, double>(Touch)> dragAlongX(const QString& key)
{
    return [key](Touch touch) { return QMap<QString, double>{{key, touch.x}}; };
}

SceneChart stripFigure(Chart chart, const std::vector<Strip>& strips, int shownBeforeAnswer, const Axis& axis)
{
    const bool isGain = axis.format == Axis::Points;
    Numbers all = isGain ? Numbers{0} : Numbers();
    Panel frame;
    for (const Strip& strip : strips) {
        all.insert(all.end(), strip.values.begin(), strip.values.end());
        frame.y.categories << strip.name;
    }
    frame.x = axisAround(axis.title, axis.format, all);
    if (isGain)
        frame.marks = {Rule{true, 0}};
    chart.panels = {frame};

    SceneChart figure{chart, chart};
    Rng jitter(Seed{1});
    for (int row = 0; row < std::ssize(strips); ++row) {
        const Strip& strip = strips[row];
        const double middle = mean(strip.values);
        Points dots{tr("One repeat")};
        for (const double value : strip.values)
            dots.points.push_back(
                {float(value), float(row + jitter.uniform(-0.09, 0.09)), strip.ink.faded(0.4F), 3.2F});
        const Points centre{tr("Mean"), {{float(middle), float(row), strip.ink, 7, -1, true}}};
        const Note label{middle,
                         row - std::min(0.2, 0.03 * double(strips.size()) + 0.06),
                         isGain ? signedPoints(middle) : percent(middle),
                         {Ink::Strong},
                         Qt::AlignTop};
        std::vector<Mark> marks{dots, centre, label};
        if (isGain)
            marks.insert(marks.begin(), Line{.ink = strip.ink, .x = {0, middle}, .y = Numbers(2, row), .width = 5});
        std::ranges::copy(marks, std::back_inserter(figure.panel().marks));
        std::vector<Mark>& before = figure.beforeAnswer->panels.front().marks;
        if (row < shownBeforeAnswer)
            std::ranges::copy(marks, std::back_inserter(before));
        else
            before.emplace_back(Note{(frame.x.min + frame.x.max) / 2, double(row), "?", {Ink::Accent}});
    }
    return figure;
}

Bars majorityBars(const Numbers& shares, Ink above, Ink below)
{
    Bars bars{.thickness = 0.78};
    for (int i = 0; i < std::ssize(shares); ++i)
        bars.bars.push_back({i + 1.0, 0, shares[i], shares[i] > 0.5 ? above : below, {}, percent(shares[i], 0)});
    return bars;
}

} // namespace cawpe::lessons
