#include "ui/charts/legend.h"

#include "core/support/text.h"

namespace cawpe {
namespace {

using Text = ChartStyle::Text;

std::optional<LegendEntry> entryOf(const Mark& mark)
{
    if (const auto* line = std::get_if<Line>(&mark))
        return LegendEntry{line->name, line->ink, line->dashed ? LegendEntry::Dashes : LegendEntry::Stroke};
    if (const auto* band = std::get_if<Band>(&mark))
        return LegendEntry{band->name, band->ink};
    if (const auto* bars = std::get_if<Bars>(&mark); bars && !bars->bars.empty())
        return LegendEntry{bars->name, bars->bars.front().ink, bars->asDots ? LegendEntry::Dot : LegendEntry::Swatch};
    if (const auto* points = std::get_if<Points>(&mark); points && !points->points.empty())
        return LegendEntry{points->name, points->points.front().ink, LegendEntry::Dot};
    return {};
}

std::vector<LegendEntry> entriesOf(const Chart& chart)
{
    std::vector<LegendEntry> entries;
    for (const Panel& panel : chart.panels) {
        for (const Mark& mark : panel.marks) {
            const std::optional<LegendEntry> entry = entryOf(mark);
            if (entry && !entry->name.isEmpty() &&
                std::ranges::find(entries, entry->name, &LegendEntry::name) == entries.end())
                entries.push_back(*entry);
        }
    }
    entries.insert(entries.end(), chart.legend.begin(), chart.legend.end());
    return entries;
}

double symbolWidth(const Pen& pen, const LegendEntry& entry)
{
    if (entry.symbol == LegendEntry::Swatch || entry.symbol == LegendEntry::Dot)
        return 10;
    return pen.style.scheme == ChartStyle::Scheme::Greyscale ? 26 : 14;
}

void paintSymbol(const Pen& pen, const LegendEntry& entry, QPointF left)
{
    if (entry.symbol == LegendEntry::Dot) {
        pen.dot(left + QPointF(5, 0), 4, entry.ink, false);
    } else if (entry.symbol == LegendEntry::Swatch) {
        pen.painter.setPen(Qt::NoPen);
        pen.painter.setBrush(pen.style.colour(entry.ink));
        pen.painter.drawRoundedRect(QRectF(left.x(), left.y() - 5, 10, 10), 2, 2);
    } else {
        const bool dashed = entry.symbol == LegendEntry::Dashes;
        pen.painter.setPen(pen.style.pen(entry.ink, dashed ? 1.3 : 2, dashed));
        pen.painter.drawLine(left, left + QPointF(symbolWidth(pen, entry), 0));
    }
}

} // namespace

double paintLegend(const Pen& pen, const Chart& chart, QRectF box, int mostLines)
{
    constexpr double Gap = 12;
    constexpr double RoomForTheRest = 64;
    const std::vector<LegendEntry> entries = entriesOf(chart);
    const double lineHeight = pen.lineHeight(Text::Small) + 1;
    QPointF at(box.left(), box.top() + lineHeight / 2);
    int line = 1;
    for (const LegendEntry& entry : entries) {
        const double indent = symbolWidth(pen, entry) + 5;
        const QString name =
            pen.elided(entry.name, Text::Small, std::min(box.width() - indent, entries.size() > 4 ? 150.0 : 280.0));
        const double width = indent + pen.width(name, Text::Small);
        const auto left = &entries.back() - &entry + 1;
        if (line < mostLines && at.x() > box.left() && at.x() + width > box.right()) {
            at = {box.left(), at.y() + lineHeight};
            ++line;
        }
        if (line == mostLines && at.x() > box.left() &&
            at.x() + width + (left > 1 ? RoomForTheRest : 0) > box.right()) {
            pen.write(fill(tr("+%1 more"), left), at, Qt::AlignRight, Text::Small, pen.style.quietText());
            break;
        }
        paintSymbol(pen, entry, at);
        pen.write(name, at + QPointF(indent, 0), Qt::AlignRight, Text::Small, pen.style.quietText());
        at.rx() += width + Gap;
    }
    return entries.empty() ? 0 : line * lineHeight + 3;
}

} // namespace cawpe
