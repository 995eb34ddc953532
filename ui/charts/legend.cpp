#include "ui/charts/legend.h"

#include "core/charts/editing.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using Text = ChartStyle::Text;

constexpr double EntryGap = 12;
/// For "+12 more".
constexpr double RoomForTheRest = 64;
constexpr double PixelsForEachLineInWindow = 70;
constexpr double MostShareInPrint = 0.42;
constexpr double OpacityOfHidden = 0.35;

double symbolWidth(const Pen& pen, const LegendEntry& entry)
{
    if (entry.symbol == LegendEntry::Swatch || entry.symbol == LegendEntry::Dot)
        return 10;
    return pen.style.scheme == ChartStyle::Scheme::Greyscale ? 26 : 14;
}

double indentOf(const Pen& pen, const LegendEntry& entry)
{
    return entry.symbol == LegendEntry::None ? 0 : symbolWidth(pen, entry) + 5;
}

void paintSymbol(const Pen& pen, const LegendEntry& entry, QPointF left)
{
    if (entry.symbol == LegendEntry::Dot) {
        pen.dot(left + QPointF(5, 0), 4, entry.ink, false);
    } else if (entry.symbol == LegendEntry::Swatch) {
        pen.block({left.x(), left.y() - 5, 10, 10}, entry.ink);
    } else if (entry.symbol != LegendEntry::None) {
        // Dashes scale with the width, so on paper the symbol has that of its line.
        const bool dashed = entry.symbol == LegendEntry::Dashes;
        const double width = !pen.style.isInWindow ? entry.width : dashed ? 1.3 : 2;
        pen.painter.setPen(pen.style.pen(entry.ink, width, dashed));
        pen.painter.drawLine(left, left + QPointF(symbolWidth(pen, entry), 0));
    }
}

/// Entries set in lines, ready to be drawn anywhere.
class EntryBlock {
public:
    EntryBlock(const Pen& pen, const std::vector<LegendEntry>& entries, double width, int mostLines, bool oneToALine)
        : m_pen(pen), m_lineHeight(pen.lineHeight(Text::Small) + 1)
    {
        const double longest = !pen.style.isInWindow ? width : entries.size() > 4 ? 150 : 280;
        QPointF at(0, m_lineHeight / 2);
        int line = 1;
        for (LegendEntry entry : entries) {
            const double indent = indentOf(pen, entry);
            const QString name = entry.name;
            const QString whole = entry.note.isEmpty() ? entry.name : fill("%1 (%2)", entry.name, entry.note);
            entry.name = pen.elided(whole, Text::Small, std::min(width - indent, longest));
            const double own = indent + pen.width(entry.name, Text::Small);
            const auto left = std::ssize(entries) - std::ssize(m_placed);
            if (line < mostLines && at.x() > 0 && (oneToALine || at.x() + own > width)) {
                at = {0, at.y() + m_lineHeight};
                ++line;
            }
            const bool isFull =
                line == mostLines && at.x() > 0 && at.x() + own + (left > 1 ? RoomForTheRest : 0) > width;
            if (isFull) {
                pen.noteLost(whole);
                entry = {fill(tr("+%1 more"), left), {}, LegendEntry::None};
            }
            m_placed.push_back({.name = isFull ? QString() : name, .shown = entry, .at = at});
            m_size = {std::max(m_size.width(), at.x() + own), line * m_lineHeight + 3};
            if (isFull)
                break;
            at.rx() += own + EntryGap;
        }
    }

    QSizeF size() const { return m_size; }

    std::vector<LegendItem> paint(QPointF corner, const QStringList& hidden) const
    {
        std::vector<LegendItem> items;
        for (const auto& [name, entry, at] : m_placed) {
            m_pen.painter.setOpacity(hidden.contains(name) ? OpacityOfHidden : 1);
            paintSymbol(m_pen, entry, corner + at);
            QRectF box = m_pen.write(entry.name, corner + at + QPointF(indentOf(m_pen, entry), 0), Qt::AlignRight,
                                     Text::Small, m_pen.style.quietText());
            m_pen.painter.setOpacity(1);
            box.setLeft(corner.x() + at.x());
            if (!name.isEmpty())
                items.push_back({.name = name, .box = box});
        }
        return items;
    }

private:
    struct Placed {
        QString name;
        /// Its name has the note, and may be shortened.
        LegendEntry shown;
        QPointF at;
    };

    const Pen& m_pen;
    double m_lineHeight;
    std::vector<Placed> m_placed;
    QSizeF m_size{0, 0};
};

std::vector<ColourBar> colourBarsOf(const Chart& chart)
{
    for (const Panel& panel : chart.panels) {
        for (const Mark& mark : panel.marks) {
            if (const auto* cells = std::get_if<Cells>(&mark); cells && !cells->colourBars.empty())
                return cells->colourBars;
        }
    }
    return {};
}

/// Side by side, at the foot of `box`. Returns the height used.
double paintColourBars(const Pen& pen, const std::vector<ColourBar>& bars, QRectF box)
{
    constexpr int Shades = 24;
    constexpr double Thickness = 7;
    constexpr double Inset = 21;
    constexpr double Widest = 200;
    if (bars.empty())
        return 0;
    const double line = pen.lineHeight(Text::Small);
    const double pitch = std::min(Widest, box.width() / double(bars.size()));
    QRectF strip(box.center().x() - pitch * double(bars.size()) / 2 + Inset, box.bottom() - line - Thickness,
                 pitch - 2 * Inset, Thickness);
    for (const ColourBar& bar : bars) {
        for (int shade = 0; shade < Shades; ++shade)
            pen.painter.fillRect(strip.adjusted(strip.width() * shade / Shades, 0, 0, 0),
                                 pen.style.flattened(bar.ink.faded((float(shade) + 0.5F) / Shades)));
        pen.write(pen.elided(bar.title, Text::Small, pitch - 4), {strip.center().x(), strip.top() - 1}, Qt::AlignTop,
                  Text::Small, pen.style.quietText());
        for (const Tick& tick : bar.ticks)
            pen.write(tick.label, {strip.left() + tick.value * strip.width(), strip.bottom()}, Qt::AlignBottom,
                      Text::Small, pen.style.quietText());
        strip.translate(pitch, 0);
    }
    return 2 * line + Thickness + 7;
}

} // namespace

DrawnLegend paintLegend(const Pen& pen, const Chart& chart, const std::vector<LegendEntry>& fullLegend, QRectF box)
{
    constexpr double Gap = 6;
    const double line = pen.lineHeight(Text::Small) + 1;
    const int mostLines = pen.style.isInWindow ? std::clamp(int(box.height() / PixelsForEachLineInWindow), 2, 6)
                                               : std::max(2, int(MostShareInPrint * box.height() / line));
    const std::vector<LegendEntry> own = legendOf(chart);
    const std::vector<LegendEntry>& entries = fullLegend.empty() ? own : fullLegend;
    QStringList hidden;
    for (const LegendEntry& entry : fullLegend) {
        if (std::ranges::count(own, entry.name, &LegendEntry::name) == 0)
            hidden << entry.name;
    }
    const auto paintBelow = [&](const std::vector<LegendEntry>& listed) {
        const EntryBlock block(pen, listed, box.width(), mostLines, false);
        const QPointF corner(box.left(), box.bottom() - block.size().height());
        box.setBottom(corner.y() - (listed.empty() ? 0 : Gap));
        return block.paint(corner, hidden);
    };
    std::vector<LegendEntry> key;
    for (const QString& name : chart.key)
        key.push_back({name, {}, LegendEntry::None});
    paintBelow(key);
    if (chart.legendPlace == LegendPlace::Hidden)
        return {.roomLeft = box};
    if (!pen.style.isInWindow)
        box.setBottom(box.bottom() - paintColourBars(pen, colourBarsOf(chart), box));
    std::vector<LegendItem> items;
    if (chart.legendPlace == LegendPlace::Below) {
        items = paintBelow(entries);
    } else if (chart.legendPlace == LegendPlace::Right) {
        const EntryBlock block(pen, entries, MostShareInPrint * box.width(), int(box.height() / line), true);
        items = block.paint({box.right() - block.size().width(), box.top()}, hidden);
        box.setRight(box.right() - block.size().width() - Gap);
    } else {
        const EntryBlock block(pen, entries, box.width(), mostLines, false);
        items = block.paint(box.topLeft(), hidden);
        box.setTop(box.top() + block.size().height());
    }
    return {.roomLeft = box, .items = items};
}

} // namespace cawpe
