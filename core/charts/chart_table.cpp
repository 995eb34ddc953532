#include "core/charts/chart_table.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <algorithm>

namespace cawpe {
namespace {

QString number(double value)
{
    return std::isnan(value) ? QString() : QString::number(value, 'g', 8);
}

/// In the units that the axis's title names.
QString amount(const Axis& axis, double value)
{
    return number(axis.format == Axis::Points ? 100 * value : value);
}

QString onAxis(const Axis& axis, double value)
{
    const int nearest = std::isfinite(value) ? int(std::lround(value)) : -1;
    return nearest >= 0 && nearest < axis.categories.size() ? axis.categories[nearest] : amount(axis, value);
}

/// Appends a mark's rows: panel, series, x, y, value, low, high, note.
class RowWriter {
public:
    RowWriter(const Chart& chart, const Panel& panel, TextTable& table) : m_chart(chart), m_panel(panel), m_table(table)
    {
    }

    void operator()(const Line& line) const
    {
        for (std::size_t i = 0; i < line.x.size(); ++i)
            add(seriesName(line.name, line.ink), line.trueX.empty() ? trueX(line.x[i]) : line.trueX[i], line.y[i]);
    }

    void operator()(const Band& band) const
    {
        for (std::size_t i = 0; i < band.x.size(); ++i)
            add(band.name, band.trueX.empty() ? trueX(band.x[i]) : band.trueX[i], NAN,
                {{}, amount(m_panel.y, band.low[i]), amount(m_panel.y, band.high[i])});
    }

    void operator()(const Bars& bars) const
    {
        const Axis& along = bars.horizontal ? m_panel.x : m_panel.y;
        for (const Bar& bar : bars.bars) {
            const double size = bars.asDots ? bar.to : bar.to - bar.from;
            add(seriesName(bars.name, bar.ink), bars.horizontal ? size : bar.position,
                bars.horizontal ? bar.position : size,
                {{}, amount(along, bar.low), amount(along, bar.high), bar.label});
        }
    }

    void operator()(const Points& points) const
    {
        for (const Point& point : points.points)
            add(seriesName(points.name, point.ink), trueX(point.x), point.y);
    }

    void operator()(const Cells& cells) const
    {
        for (const Cell& cell : cells.cells)
            add(cells.name, cell.x, cell.y, {number(cell.value)});
    }

    void operator()(const Raster& raster) const
    {
        for (int i = 0; i < std::ssize(raster.inkOf); ++i) {
            const int row = i / raster.columns;
            add(raster.inkNames.value(raster.inkOf[i]),
                std::lerp(raster.left, raster.right, (i % raster.columns + 0.5) / raster.columns),
                std::lerp(raster.bottom, raster.top, (row + 0.5) / raster.rows), {number(raster.strength[i])});
        }
    }

    void operator()(const Rule& rule) const
    {
        // On a transformed scale the position means nothing, and the label has the value.
        const double value = (rule.vertical ? m_panel.x : m_panel.y).ticks.empty() ? rule.value : NAN;
        if (!rule.label.isEmpty())
            add(rule.label, rule.vertical ? value : NAN, rule.vertical ? NAN : value);
    }

    void operator()(const Note& note) const
    {
        add({}, m_panel.x.valueAt ? NAN : note.x, note.y, {{}, {}, {}, note.text});
    }

private:
    double trueX(double position) const { return m_panel.x.valueAt ? m_panel.x.valueAt(position) : position; }

    QString seriesName(const QString& name, Ink ink) const
    {
        const auto entry = std::ranges::find_if(
            m_chart.legend, [&](const LegendEntry& e) { return e.ink.role == ink.role && e.ink.index == ink.index; });
        return name.isEmpty() && entry != m_chart.legend.end() ? entry->name : name;
    }

    void add(const QString& series, double x, double y, QStringList rest = {}) const
    {
        rest.resize(4);
        m_table.rows.push_back(QStringList{m_panel.title, series, onAxis(m_panel.x, x), onAxis(m_panel.y, y)} + rest);
    }

    const Chart& m_chart;
    const Panel& m_panel;
    TextTable& m_table;
};

QString sharedTitle(const Chart& chart, Axis Panel::*axis, const QString& fallback)
{
    const QString title = chart.panels.empty() ? QString() : (chart.panels.front().*axis).title;
    const bool shared =
        std::ranges::all_of(chart.panels, [&](const Panel& panel) { return (panel.*axis).title == title; });
    return shared && !title.isEmpty() ? title : fallback;
}

} // namespace

TextTable chartTable(const Chart& chart)
{
    if (!chart.parts.empty())
        throw InputError(tr("Numbers are exported for one chart at a time."));
    TextTable table{{"panel", "series", sharedTitle(chart, &Panel::x, "x"), sharedTitle(chart, &Panel::y, "y"), "value",
                     "low", "high", "note"}};
    for (const Panel& panel : chart.panels) {
        for (const Mark& mark : panel.marks)
            std::visit(RowWriter(chart, panel, table), mark);
    }
    for (auto column = table.header.size() - 1; column >= 0; --column) {
        if (std::ranges::any_of(table.rows, [&](const QStringList& row) { return !row[column].isEmpty(); }))
            continue;
        table.header.removeAt(column);
        for (QStringList& row : table.rows)
            row.removeAt(column);
    }
    return table;
}

} // namespace cawpe
