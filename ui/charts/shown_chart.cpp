#include "ui/charts/shown_chart.h"

#include "core/charts/editing.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// The narrowest zoom, as a share of the whole axis.
constexpr double DeepestZoom = 1e-3;

QStringList subjectOf(const Chart& chart)
{
    QStringList subject{chart.source};
    for (const Panel& panel : chart.panels)
        subject << panel.x.title << panel.y.title;
    return subject;
}

/// The shares of `whole` at which to start and end, so as to show from `start` to `end` if it can.
std::pair<double, double> sharesWithin(const Scale& whole, double start, double end)
{
    const double span = std::clamp(whole.share(end) - whole.share(start), DeepestZoom, 1.0);
    const double first = std::clamp((whole.share(start) + whole.share(end) - span) / 2, 0.0, 1 - span);
    return {first, first + span};
}

void paintZoomHint(const Pen& pen, const QRectF& area)
{
    const auto size = ChartStyle::Text::Small;
    const QString full = tr("Esc or double-click zooms out");
    const QString hint = pen.width(full, size) + 20 < area.width() ? full : tr("Esc zooms out");
    const QPointF anchor = area.bottomRight() - QPointF(9, 7);
    pen.painter.setPen(pen.style.gridColour());
    pen.painter.setBrush(pen.style.paper());
    pen.painter.drawRoundedRect(pen.boxOf(hint, anchor, Qt::AlignLeft | Qt::AlignTop, size).adjusted(-5, -2, 5, 2), 4,
                                4);
    pen.write(hint, anchor, Qt::AlignLeft | Qt::AlignTop, size, pen.style.quietText());
}

} // namespace

void ShownChart::setChart(Chart chart)
{
    m_whole = std::move(chart);
    // A chart that is being worked out again has no panels for a while.
    if (!m_whole.panels.empty() && std::exchange(m_subject, subjectOf(m_whole)) != subjectOf(m_whole))
        m_filter = {};
    applyFilter();
}

void ShownChart::applyFilter()
{
    m_filtered = m_filter.isEmpty() ? std::nullopt : std::optional(m_filter.appliedTo(m_whole));
    m_renderer.setFullLegend(m_filter.isEmpty() ? std::vector<LegendEntry>() : legendOf(m_whole));
}

void ShownChart::paint(QPainter& painter, QSizeF size, const ChartStyle& style)
{
    m_renderer.paint(painter, chart(), size, style);
    for (const auto& [panel, limits] : m_filter.zooms) {
        if (panel < panelCount())
            paintZoomHint(Pen(painter, style), plot(panel).area);
    }
}

int ShownChart::panelCount() const
{
    return int(std::min(m_renderer.plots().size(), m_whole.panels.size()));
}

int ShownChart::panelAt(QPointF pixel) const
{
    constexpr double Slack = 7;
    for (int panel = 0; panel < panelCount(); ++panel) {
        if (plot(panel).area.adjusted(-Slack, -Slack, Slack, Slack).contains(pixel))
            return panel;
    }
    return -1;
}

QString ShownChart::seriesAt(QPointF pixel) const
{
    for (const LegendItem& item : m_renderer.legendItems()) {
        if (item.box.contains(pixel) && canHide(m_whole, item.name))
            return item.name;
    }
    return {};
}

QString ShownChart::entryTip(const QString& name) const
{
    if (!canHide(m_whole, name))
        return {};
    return fill(m_filter.hiddenSeries.contains(name) ? tr("Show %1") : tr("Hide %1"), name);
}

void ShownChart::toggleSeries(const QString& name)
{
    if (!m_filter.hiddenSeries.removeOne(name) && canHide(m_whole, name))
        m_filter.hiddenSeries << name;
    applyFilter();
}

void ShownChart::zoomTo(int panel, const QRectF& box)
{
    if (panel >= panelCount() || !canZoom(m_whole.panels[panel]))
        return;
    if (!m_filter.zooms.contains(panel))
        m_wholePlots[panel] = plot(panel);
    const Plot& whole = m_wholePlots[panel];
    const QPointF start = plot(panel).toValue(box.bottomLeft());
    const QPointF end = plot(panel).toValue(box.topRight());
    const auto [left, right] = sharesWithin(whole.x, start.x(), end.x());
    const auto [bottom, top] = sharesWithin(whole.y, start.y(), end.y());
    m_filter.zooms[panel] = {.left = whole.x.valueAt(left),
                             .right = whole.x.valueAt(right),
                             .bottom = whole.y.valueAt(bottom),
                             .top = whole.y.valueAt(top)};
    if (std::min(right - left, top - bottom) > 1 - DeepestZoom)
        m_filter.zooms.erase(panel);
    applyFilter();
}

void ShownChart::zoomOut()
{
    m_filter.zooms.clear();
    applyFilter();
}

} // namespace cawpe
