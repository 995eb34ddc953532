#include "ui/widgets/chart_keyboard.h"

#include "core/support/text.h"
#include "ui/charts/hit_test.h"
#include "ui/charts/shown_chart.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace cawpe {
namespace {

/// These are shares of the plot.
constexpr double DragOfAKey = 0.02;
constexpr double PanOfAKey = 0.25;
constexpr double ZoomOfAKey = 0.6;

/// Null for a key that is no arrow.
QPointF directionOf(int key)
{
    return QPointF(int(key == Qt::Key_Right) - int(key == Qt::Key_Left),
                   int(key == Qt::Key_Down) - int(key == Qt::Key_Up));
}

QPointF stepAcross(const QRectF& area, QPointF direction, double share)
{
    return share * QPointF(direction.x() * area.width(), direction.y() * area.height());
}

} // namespace

bool ChartKeyboard::handle(const QEvent& event)
{
    switch (event.type()) {
    case QEvent::ShortcutOverride:
        return claims(static_cast<const QKeyEvent&>(event));
    case QEvent::KeyPress:
        return press(static_cast<const QKeyEvent&>(event));
    case QEvent::KeyRelease:
        if (const int key = static_cast<const QKeyEvent&>(event).key();
            (key == Qt::Key_Tab || key == Qt::Key_Backtab) && m_view.hasFocus())
            moveCursor([](const auto&, int from) { return from; });
        return false;
    case QEvent::FocusOut:
    case QEvent::MouseButtonPress:
        m_isActive = false;
        m_draggedTo.reset();
        return false;
    default:
        return false;
    }
}

bool ChartKeyboard::claims(const QKeyEvent& event) const
{
    if (event.key() == Qt::Key_Escape)
        return m_shown.isZoomed() || m_isActive;
    return m_isActive &&
           (!directionOf(event.key()).isNull() || event.key() == Qt::Key_PageUp || event.key() == Qt::Key_PageDown);
}

bool ChartKeyboard::press(const QKeyEvent& event)
{
    const int key = event.key();
    const QPointF direction = directionOf(key);
    if (!direction.isNull() && event.modifiers().testFlag(Qt::ShiftModifier))
        drag(direction);
    else if (!direction.isNull() && event.modifiers().testFlag(Qt::ControlModifier))
        pan(direction);
    else if (!direction.isNull())
        moveCursor([direction](const auto& stops, int from) { return stopToward(stops, from, direction); });
    else if (key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        moveCursor([key](const auto& stops, int from) {
            return int((from + stops.size() + (key == Qt::Key_PageUp ? -1 : 1)) % stops.size());
        });
    else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)
        pick();
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoom(key == Qt::Key_Minus ? 1 / ZoomOfAKey : ZoomOfAKey);
    else if (key == Qt::Key_Escape && m_shown.isZoomed())
        m_shown.zoomOut();
    else if (key == Qt::Key_Escape && m_isActive)
        m_isActive = false;
    else
        return false;
    m_view.update();
    return true;
}

void ChartKeyboard::paint(QPainter& painter, const ChartStyle& style)
{
    if (!m_isActive)
        return;
    const std::vector<CursorStop> stops = cursorStops(m_shown.chart(), m_shown.renderer());
    if (m_cursor && !stops.empty())
        m_cursor = stops[stopLike(stops, *m_cursor)];
    const QRectF all = QRectF(QPointF(), QSizeF(m_view.size()) / m_view.scale()).adjusted(1, 1, -1, -1);
    const QRectF box = m_cursor && !stops.empty() ? m_cursor->box.adjusted(-3, -2, 3, 2) & all : all;
    painter.setBrush(Qt::NoBrush);
    // A rim of paper sets it off from a mark of its own colour.
    for (const QPen& pen : {QPen(style.paper(), 4), QPen(style.colour({Ink::Accent}), 2)}) {
        painter.setPen(pen);
        painter.drawRoundedRect(box, 4, 4);
    }
}

void ChartKeyboard::moveCursor(const std::function<int(const std::vector<CursorStop>&, int)>& next)
{
    const bool wasActive = std::exchange(m_isActive, true);
    m_draggedTo.reset();
    m_view.update();
    const std::vector<CursorStop> stops = cursorStops(m_shown.chart(), m_shown.renderer());
    if (stops.empty())
        return m_cursor.reset();
    const int present = m_cursor ? stopLike(stops, *m_cursor) : 0;
    m_cursor = stops[wasActive && m_cursor ? next(stops, present) : present];
    showTip();
}

void ChartKeyboard::showTip()
{
    QString tip = m_shown.entryTip(m_cursor->name);
    if (m_cursor->kind == CursorStop::Kind::Handle) {
        tip = tr("Shift and an arrow key move this");
    } else if (m_cursor->kind == CursorStop::Kind::Mark) {
        const Panel& shown = m_shown.chart().panels[m_cursor->panel];
        tip = tipOf(shown, shown.marks[m_cursor->mark], m_cursor->item);
    }
    m_view.setAccessibleDescription(tip);
    QToolTip::showText(m_view.mapToGlobal((m_cursor->box.bottomRight() * m_view.scale()).toPoint()), literalTip(tip),
                       &m_view);
}

void ChartKeyboard::pick()
{
    const bool wasActive = m_isActive;
    moveCursor([](const auto&, int from) { return from; });
    if (!wasActive || !m_cursor)
        return;
    if (m_cursor->kind == CursorStop::Kind::Entry) {
        m_shown.toggleSeries(m_cursor->name);
        showTip();
    } else if (m_cursor->kind == CursorStop::Kind::Mark) {
        const ChartPointer pointer{.panel = m_cursor->panel, .value = m_cursor->value, .key = m_cursor->key};
        emit m_view.pressed(pointer);
        emit m_view.dragged(pointer);
    }
}

void ChartKeyboard::drag(QPointF direction)
{
    if (!m_isActive || !m_cursor || m_cursor->kind == CursorStop::Kind::Entry || panel() != m_cursor->panel)
        return;
    const Plot& plot = m_shown.plot(panel());
    const QPointF from = m_draggedTo.value_or(m_cursor->value);
    m_draggedTo =
        plot.toValue(plot.clamped(plot.toPixel(from.x(), from.y()) + stepAcross(plot.area, direction, DragOfAKey)));
    QToolTip::hideText();
    emit m_view.dragged({.panel = panel(), .value = *m_draggedTo, .key = m_cursor->key, .hasMoved = true});
}

int ChartKeyboard::panel() const
{
    return std::min(m_isActive && m_cursor ? std::max(m_cursor->panel, 0) : 0, m_shown.panelCount() - 1);
}

void ChartKeyboard::zoom(double factor)
{
    if (panel() < 0)
        return;
    const Plot& plot = m_shown.plot(panel());
    QPointF about = plot.area.center();
    if (m_isActive && m_cursor && m_cursor->kind == CursorStop::Kind::Mark)
        about = m_cursor->box.center();
    else if (m_isActive && m_cursor && m_cursor->kind == CursorStop::Kind::Handle)
        about.setX(m_cursor->place.x());
    if (m_view.hasMapGestures())
        emit m_view.zoomed(plot.toValue(about), factor);
    else
        m_shown.zoomTo(panel(), {about + factor * (plot.area.topLeft() - about), factor * plot.area.size()});
}

void ChartKeyboard::pan(QPointF direction)
{
    if (panel() < 0)
        return;
    const QRectF area = m_shown.plot(panel()).area;
    m_shown.zoomTo(panel(), area.translated(stepAcross(area, direction, PanOfAKey)));
}

} // namespace cawpe
