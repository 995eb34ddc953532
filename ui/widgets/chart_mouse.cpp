#include "ui/widgets/chart_mouse.h"

#include "ui/charts/cursor_stops.h"
#include "ui/charts/hit_test.h"
#include "ui/charts/shown_chart.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace cawpe {
namespace {

/// In pixels. A hand shakes this much in a click.
constexpr double ClickSlack = 5;

} // namespace

bool ChartMouse::handle(const QEvent& event)
{
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        return press(static_cast<const QMouseEvent&>(event));
    case QEvent::MouseMove:
        if (m_drag.panel >= 0)
            dragTo(static_cast<const QMouseEvent&>(event));
        else
            hover(static_cast<const QMouseEvent&>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release();
        return true;
    case QEvent::Wheel:
        return turnWheel(static_cast<const QWheelEvent&>(event));
    default:
        return false;
    }
}

void ChartMouse::paint(QPainter& painter, const ChartStyle& style) const
{
    painter.setPen(style.pen({}, 1.2, true));
    painter.setBrush(style.colour(Ink().faded(0.08F)));
    painter.drawPolygon(m_outline);
}

bool ChartMouse::wouldZoom(int panel, const QMouseEvent& event) const
{
    return canZoom(m_shown.whole().panels[panel]) &&
           (!m_view.isDraggable() || event.modifiers().testFlag(Qt::ShiftModifier));
}

bool ChartMouse::press(const QMouseEvent& event)
{
    m_start = event.position() / m_view.scale();
    const QString series = m_shown.seriesAt(m_start);
    const int panel = m_shown.panelAt(m_start);
    if (event.button() != Qt::LeftButton || (panel < 0 && series.isEmpty()))
        return false;
    QToolTip::hideText();
    m_view.update();
    if (!series.isEmpty()) {
        m_shown.toggleSeries(series);
    } else if (event.type() == QEvent::MouseButtonDblClick && m_shown.isZoomed()) {
        m_drag.panel = -1;
        m_shown.zoomOut();
    } else {
        m_draggedPlot = m_shown.plot(panel);
        m_isZooming = wouldZoom(panel, event);
        m_drag = {.panel = panel,
                  .value = m_draggedPlot.toValue(m_start),
                  .key = hitTest(m_shown.chart().panels[panel], m_draggedPlot, m_start).key};
        if (!m_isZooming || !event.modifiers().testFlag(Qt::ShiftModifier))
            emit m_view.pressed(m_drag);
        dragTo(event);
    }
    return true;
}

void ChartMouse::dragTo(const QMouseEvent& event)
{
    const QPointF free = event.position() / m_view.scale();
    const QPointF pixel = m_draggedPlot.clamped(free);
    m_drag.value = m_draggedPlot.toValue(pixel);
    m_drag.hasMoved |= (free - m_start).manhattanLength() > ClickSlack;
    if (m_isZooming)
        m_outline = QRectF(m_draggedPlot.clamped(m_start), pixel);
    else if (m_view.hasMapGestures())
        m_outline << pixel;
    if (!m_outline.isEmpty())
        m_view.update();
    // While zoomed in, a click may be half of the double click that zooms out, so it must move nothing.
    if (!m_isZooming && (m_drag.hasMoved || !m_shown.isZoomed()))
        emit m_view.dragged(m_drag);
}

void ChartMouse::release()
{
    const int panel = std::exchange(m_drag.panel, -1);
    QPolygonF outline = std::exchange(m_outline, {});
    const QRectF box = outline.boundingRect();
    m_view.update();
    if (panel < 0 || box.width() <= ClickSlack || box.height() <= ClickSlack)
        return;
    if (m_isZooming) {
        m_shown.zoomTo(panel, box);
        return m_view.setFocus(Qt::MouseFocusReason); // So that Esc reaches it.
    }
    for (QPointF& point : outline)
        point = m_draggedPlot.toValue(point);
    emit m_view.lassoed(outline);
}

void ChartMouse::hover(const QMouseEvent& event)
{
    const QPointF pixel = event.position() / m_view.scale();
    const QString series = m_shown.seriesAt(pixel);
    const int panel = series.isEmpty() ? m_shown.panelAt(pixel) : -1;
    const Hit hit = panel < 0 ? Hit{.tip = m_shown.entryTip(series)}
                              : hitTest(m_shown.chart().panels[panel], m_shown.plot(panel), pixel);
    if (hit.key >= 0 || !series.isEmpty())
        m_view.setCursor(Qt::PointingHandCursor);
    else if (panel >= 0 && (m_view.hasMapGestures() || wouldZoom(panel, event)))
        m_view.setCursor(Qt::CrossCursor);
    else if (panel >= 0 && hasHandle(m_shown.chart().panels[panel]))
        m_view.setCursor(Qt::SizeHorCursor);
    else
        m_view.unsetCursor();
    QToolTip::showText(event.globalPosition().toPoint(), literalTip(hit.tip), &m_view);
}

bool ChartMouse::turnWheel(const QWheelEvent& event)
{
    constexpr double ZoomOfANotch = 0.8;
    const QPointF pixel = event.position() / m_view.scale();
    const int panel = m_shown.panelAt(pixel);
    if (!m_view.hasMapGestures() || panel < 0)
        return false;
    const double notches = event.angleDelta().y() / double(QWheelEvent::DefaultDeltasPerStep);
    emit m_view.zoomed(m_shown.plot(panel).toValue(pixel), std::pow(ZoomOfANotch, notches));
    return true;
}

} // namespace cawpe
