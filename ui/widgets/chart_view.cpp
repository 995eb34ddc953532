#include "ui/widgets/chart_view.h"

#include "ui/charts/hit_test.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace cawpe {
namespace {

bool hasHandle(const Panel& panel)
{
    return std::ranges::any_of(panel.marks, [](const Mark& mark) {
        return std::holds_alternative<Rule>(mark) && std::get<Rule>(mark).handle;
    });
}

} // namespace

ChartView::ChartView()
{
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ChartView::setChart(Chart chart)
{
    m_chart = std::move(chart);
    setAccessibleName(m_chart.title);
    setAccessibleDescription(m_chart.panels.empty() ? m_chart.message : m_chart.subtitle);
    update();
}

void ChartView::setTextScale(double scale)
{
    m_textScale = scale;
    update();
}

double ChartView::scale() const
{
    // By the window's size, so that all of its charts agree.
    const QSize room = window()->size();
    return m_textScale * (m_textScale == 1 && room.width() >= 1800 && room.height() >= 950 ? 13.0 / 11 : 1);
}

QPoint ChartView::pixelOf(int panel, QPointF value) const
{
    return (m_renderer.plots().at(panel).toPixel(value.x(), value.y()) * scale()).toPoint();
}

void ChartView::paintEvent(QPaintEvent*)
{
    const ChartStyle style = screenStyle();
    QPainter painter(this);
    painter.fillRect(rect(), style.paper());
    painter.scale(scale(), scale());
    m_renderer.paint(painter, m_chart, QSizeF(size()) / scale(), style);
    painter.setPen(style.pen({}, 1.2, true));
    painter.setBrush(style.colour(Ink().faded(0.08F)));
    painter.drawPolygon(m_loop);
}

int ChartView::panelAt(QPointF pixel) const
{
    constexpr double Slack = 7;
    const std::vector<Plot>& plots = m_renderer.plots();
    for (std::size_t i = 0; i < std::min(plots.size(), m_chart.panels.size()); ++i) {
        if (plots[i].area.adjusted(-Slack, -Slack, Slack, Slack).contains(pixel))
            return int(i);
    }
    return -1;
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    const QPointF pixel = event->position() / scale();
    const int panel = panelAt(pixel);
    if (event->button() != Qt::LeftButton || panel < 0)
        return event->ignore();
    QToolTip::hideText();
    m_draggedPlot = m_renderer.plots()[panel];
    m_drag = {panel, m_draggedPlot.toValue(pixel), hitTest(m_chart.panels[panel], m_draggedPlot, pixel).key};
    emit pressed(m_drag);
    dragTo(*event);
}

void ChartView::dragTo(const QMouseEvent& event)
{
    const QRectF& area = m_draggedPlot.area;
    const QPointF free = event.position() / scale();
    const QPointF pixel(std::clamp(free.x(), area.left(), area.right()),
                        std::clamp(free.y(), area.top(), area.bottom()));
    m_drag.value = m_draggedPlot.toValue(pixel);
    if (m_mapGestures) {
        m_loop << pixel;
        update();
    }
    emit dragged(m_drag);
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_drag.panel >= 0)
        dragTo(*event);
    else
        hover(*event);
}

void ChartView::hover(const QMouseEvent& event)
{
    const QPointF pixel = event.position() / scale();
    const int panel = panelAt(pixel);
    const Hit hit = panel < 0 ? Hit() : hitTest(m_chart.panels[panel], m_renderer.plots()[panel], pixel);
    if (hit.key >= 0)
        setCursor(Qt::PointingHandCursor);
    else if (panel >= 0 && (m_mapGestures || hasHandle(m_chart.panels[panel])))
        setCursor(m_mapGestures ? Qt::CrossCursor : Qt::SizeHorCursor);
    else
        unsetCursor();
    QToolTip::showText(event.globalPosition().toPoint(), literalTip(hit.tip), this);
}

void ChartView::mouseReleaseEvent(QMouseEvent*)
{
    if (std::exchange(m_drag.panel, -1) < 0)
        return;
    QPolygonF loop = std::exchange(m_loop, {});
    if (loop.boundingRect().width() > 5 && loop.boundingRect().height() > 5) {
        for (QPointF& point : loop)
            point = m_draggedPlot.toValue(point);
        emit lassoed(loop);
    }
    update();
}

void ChartView::wheelEvent(QWheelEvent* event)
{
    const QPointF pixel = event->position() / scale();
    const int panel = panelAt(pixel);
    if (!m_mapGestures || panel < 0)
        return event->ignore();
    emit zoomed(m_renderer.plots()[panel].toValue(pixel), std::pow(0.8, event->angleDelta().y() / 120.0));
}

} // namespace cawpe
