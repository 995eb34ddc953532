#include "ui/charts/panel_frame.h"

namespace cawpe {
namespace {

using Text = ChartStyle::Text;

constexpr double NameGap = 7;
constexpr double TickLabelGap = 4;
constexpr double AxisTitleRoom = 18;
constexpr double TightestPitch = 10.5;
/// From one line of a wrapped name to the next.
constexpr double LinePitch = 12;

/// Where names would overlap, only every so many are written.
int stride(double pitch)
{
    return std::max(1, int(std::ceil(TightestPitch / pitch)));
}

bool hasTitle(const Axis& axis)
{
    return !axis.hidden && !axis.title.isEmpty();
}

} // namespace

PanelFrame::PanelFrame(const Pen& pen, const Panel& panel, QRectF box) : m_pen(pen), m_panel(panel), m_box(box)
{
    const double top = (panel.title.isEmpty() ? 0 : pen.lineHeight(Text::PanelTitle)) + (panel.y.hidden ? 3 : 7);
    m_plot.y =
        Scale::of(panel, Qt::Vertical, (panel.square ? std::min(box.width(), box.height()) : box.height()) - top - 40);
    m_left = leftMargin();
    m_plot.x = Scale::of(panel, Qt::Horizontal,
                         (panel.square ? std::min(box.width(), box.height()) : box.width()) - m_left - 20);
    const double right = rightMargin(box.width() - m_left);
    m_bottom = bottomMargin(box.width() - m_left - right);
    QSizeF size = QSizeF(box.width() - m_left - right, box.height() - top - m_bottom).expandedTo({8, 8});
    QPointF corner(box.left() + m_left, box.top() + top);
    if (panel.square) {
        const double side = std::min(size.width(), size.height());
        corner += QPointF(size.width() - side, size.height() - side) / 2;
        size = {side, side};
    }
    m_plot.area = QRectF(corner.toPoint(), size.toSize());
    thinTicks();
}

void PanelFrame::thinTicks()
{
    const std::vector<Tick> all = m_plot.x.ticks;
    const auto areTooClose = [this](const Tick& a, const Tick& b) {
        return std::abs(m_plot.x.share(a.value) - m_plot.x.share(b.value)) * m_plot.area.width() <
               (m_pen.width(a.label, Text::Small) + m_pen.width(b.label, Text::Small)) / 2 + TickLabelGap;
    };
    std::vector<Tick>& kept = m_plot.x.ticks;
    const std::size_t zero = std::ranges::find(all, 0.0, &Tick::value) - all.begin();
    for (std::size_t every = 2; every < all.size() && std::ranges::adjacent_find(kept, areTooClose) != kept.end();
         ++every) {
        kept.clear();
        for (std::size_t i = zero % all.size() % every; i < all.size(); i += every)
            kept.push_back(all[i]);
    }
}

void PanelFrame::noteTicks() const
{
    const auto note = [this](const Tick& tick, QPointF anchor, Qt::Alignment side) {
        m_pen.noteWritten(tick.label, m_pen.boxOf(tick.label, anchor, side, Text::Small), Text::Small);
    };
    for (const Tick& tick : m_plot.x.ticks)
        note(tick, {m_plot.toPixel(tick.value, 0).x(), m_plot.area.bottom() + 5}, Qt::AlignBottom);
    for (const Tick& tick : m_plot.y.ticks)
        note(tick, {m_plot.area.left() - NameGap, m_plot.toPixel(0, tick.value).y()}, Qt::AlignLeft);
}

double PanelFrame::widest(const QStringList& names, double room) const
{
    double most = 0;
    for (const QString& name : names) {
        for (const QString& line : m_pen.inTwoLines(name, Text::Small, room))
            most = std::max(most, m_pen.width(line, Text::Small));
    }
    return most;
}

double PanelFrame::leftMargin()
{
    if (m_panel.y.hidden)
        return m_plot.x.ticks.empty() && m_panel.x.hidden ? 0 : 12;
    QStringList names = m_panel.y.categories;
    for (const Tick& tick : m_plot.y.ticks)
        names << tick.label;
    const double mostShare =
        m_panel.x.categories.isEmpty() ? 0.48 : 0.34; // A matrix needs its width more than bars do.
    // In steps, so that a label that changes with alpha does not shake the plot.
    m_rowNameRoom = std::min(std::ceil(widest(names) / 8) * 8, std::max(40.0, mostShare * m_box.width()));
    return m_rowNameRoom + NameGap + (hasTitle(m_panel.y) ? AxisTitleRoom + 2 : 0);
}

double PanelFrame::rightMargin(double plotWidth) const
{
    double margin =
        m_plot.x.ticks.empty() ? 0 : std::max(16.0, m_pen.width(m_plot.x.ticks.back().label, Text::Small) / 2 + 1);
    for (const Mark& mark : m_panel.marks) {
        const auto* bars = std::get_if<Bars>(&mark);
        if (!bars || !bars->horizontal)
            continue;
        for (const Bar& bar : bars->bars) {
            const double end = std::clamp(m_plot.x.share(std::fmax(bar.to, bar.high)), 0.05, 1.0);
            const double label = bar.label.isEmpty() ? 0 : m_pen.width(bar.label, Text::Small) + 9;
            margin = std::max(margin, std::ceil((plotWidth - (plotWidth - label) / end) / 16) * 16);
        }
    }
    return std::min(margin, (m_pen.style.isInWindow ? 0.36 : 0.7) * plotWidth);
}

double PanelFrame::bottomMargin(double plotWidth)
{
    if (m_panel.x.hidden)
        return m_plot.y.ticks.empty() ? 0 : 7;
    const double title = hasTitle(m_panel.x) ? AxisTitleRoom : 0;
    if (m_panel.x.categories.isEmpty())
        return 22 + title;
    const double across = m_panel.square ? std::min(plotWidth, m_box.height() - 50) : plotWidth;
    const double pitch = across / double(m_panel.x.categories.size());
    const double longest = widest(m_panel.x.categories);
    m_columnNameRoom = pitch - 4;
    if (longest < m_columnNameRoom)
        return 21 + title;
    m_wrapsColumnNames =
        widest(m_panel.x.categories, m_columnNameRoom) < m_columnNameRoom || (pitch > 84 && m_pen.style.isInWindow);
    if (m_wrapsColumnNames)
        return 21 + LinePitch + title;
    // A slanted name must end before the left edge. In print it stands upright rather than be shortened.
    const bool slantFits = m_pen.style.isInWindow || longest <= m_left + pitch / 2;
    m_turn = pitch < 19 || !slantFits ? 90 : 35;
    const double drop = m_turn == 90 ? 1 : 0.58;
    m_columnNameRoom = std::min({longest, std::max(30.0, (m_pen.style.isInWindow ? 0.2 : 0.38) * m_box.height() / drop),
                                 m_turn == 90 ? longest : m_left + pitch / 2});
    return m_columnNameRoom * drop + 11 + title;
}

void PanelFrame::paintNames() const
{
    const QRectF& area = m_plot.area;
    const QColor quiet = m_pen.style.quietText();
    if (!m_panel.title.isEmpty()) {
        const bool fits = m_pen.width(m_panel.title, Text::PanelTitle) < m_box.right() - area.left();
        const double left = fits ? area.left() : m_box.left();
        m_pen.write(m_pen.elided(m_panel.title, Text::PanelTitle, m_box.right() - left),
                    {left, area.top() - (m_panel.y.hidden ? 3 : 7)}, Qt::AlignTop | Qt::AlignRight, Text::PanelTitle,
                    m_pen.style.colour({}));
    }
    if (hasTitle(m_panel.x)) {
        const QString title = m_pen.elided(m_panel.x.title, Text::Small, m_box.width());
        const double half = std::min(m_pen.width(title, Text::Small), m_box.width()) / 2;
        const double centre = std::max(m_box.left() + half, std::min(area.center().x(), m_box.right() - half));
        m_pen.write(title, {centre, area.bottom() + m_bottom}, Qt::AlignTop, Text::Small, quiet);
    }
    if (hasTitle(m_panel.y)) {
        const double room = area.height() + 20;
        // A unit in brackets goes before the name is cut.
        const QString title =
            m_pen.width(m_panel.y.title, Text::Small) > room ? m_panel.y.title.section(" (", 0, 0) : m_panel.y.title;
        if (title != m_panel.y.title)
            m_pen.noteLost(m_panel.y.title);
        m_pen.writeTurned(m_pen.elided(title, Text::Small, room), {area.left() - m_left, area.center().y()}, 90,
                          Qt::AlignBottom, Text::Small, quiet);
    }
    if (!m_panel.y.hidden)
        paintRowNames();
    if (!m_panel.x.hidden)
        paintColumnNames();
    if (m_pen.log)
        noteTicks();
}

void PanelFrame::paintRowNames() const
{
    const QStringList& names = m_panel.y.categories;
    const double pitch = m_plot.area.height() / double(names.size());
    for (int i = 0; i < names.size(); ++i) {
        if (i % stride(pitch) != 0) {
            m_pen.noteLost(names[i]);
            continue;
        }
        const QStringList lines =
            m_pen.inTwoLines(names[i], Text::Small, pitch > 2 * LinePitch ? m_rowNameRoom : INFINITY);
        QPointF anchor(m_plot.area.left() - NameGap,
                       m_plot.toPixel(0, i).y() - LinePitch * double(lines.size() - 1) / 2);
        for (const QString& line : lines) {
            m_pen.write(m_pen.elided(line, Text::Small, m_rowNameRoom), anchor, Qt::AlignLeft, Text::Small,
                        m_pen.style.colour({}));
            anchor.ry() += LinePitch;
        }
    }
}

void PanelFrame::paintColumnNames() const
{
    const QStringList& names = m_panel.x.categories;
    for (int i = 0; i < names.size(); ++i) {
        if (i % stride(m_plot.area.width() / double(names.size())) != 0) {
            m_pen.noteLost(names[i]);
            continue;
        }
        QPointF anchor(m_plot.toPixel(i, 0).x(), m_plot.area.bottom() + (m_turn == 35 ? 8 : 5));
        for (const QString& line :
             m_pen.inTwoLines(names[i], Text::Small, m_wrapsColumnNames ? m_columnNameRoom : INFINITY)) {
            m_pen.writeTurned(m_pen.elided(line, Text::Small, m_columnNameRoom), anchor, m_turn,
                              m_turn > 0 ? Qt::AlignLeft : Qt::AlignBottom, Text::Small, m_pen.style.colour({}));
            anchor.ry() += LinePitch;
        }
    }
}

} // namespace cawpe
