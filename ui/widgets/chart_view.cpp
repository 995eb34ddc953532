#include "ui/widgets/chart_view.h"

#include "ui/charts/shown_chart.h"
#include "ui/widgets/chart_keyboard.h"
#include "ui/widgets/chart_mouse.h"
#include "ui/widgets/theme.h"

#include <QEvent>
#include <QMetaMethod>
#include <QPainter>

namespace cawpe {

ChartView::ChartView()
    : m_shown(std::make_unique<ShownChart>()), m_mouse(std::make_unique<ChartMouse>(*this, *m_shown)),
      m_keyboard(std::make_unique<ChartKeyboard>(*this, *m_shown))
{
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

ChartView::~ChartView() = default;

void ChartView::setChart(Chart chart)
{
    setAccessibleName(chart.title);
    setAccessibleDescription(chart.panels.empty() ? chart.message : chart.subtitle);
    // A click gives no focus, so that the arrow keys stay with the slider or the lesson.
    setFocusPolicy(!testAttribute(Qt::WA_TransparentForMouseEvents) && takesKeys(chart) ? Qt::TabFocus : Qt::NoFocus);
    m_shown->setChart(std::move(chart));
    update();
}

const Chart& ChartView::chart() const
{
    return m_shown->whole();
}

const Chart& ChartView::shownChart() const
{
    return m_shown->chart();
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

bool ChartView::isDraggable() const
{
    return isSignalConnected(QMetaMethod::fromSignal(&ChartView::dragged));
}

QPoint ChartView::pixelOf(int panel, QPointF value) const
{
    return (m_shown->plot(panel).toPixel(value.x(), value.y()) * scale()).toPoint();
}

QPoint ChartView::pixelOfEntry(const QString& name) const
{
    const std::vector<LegendItem>& items = m_shown->renderer().legendItems();
    const auto item = std::ranges::find(items, name, &LegendItem::name);
    return item == items.end() ? QPoint() : (item->box.center() * scale()).toPoint();
}

bool ChartView::event(QEvent* event)
{
    if (!isEnabled() || !(m_keyboard->handle(*event) || m_mouse->handle(*event)))
        return QWidget::event(event);
    event->accept();
    return true;
}

void ChartView::paintEvent(QPaintEvent*)
{
    const ChartStyle style = screenStyle();
    QPainter painter(this);
    painter.fillRect(rect(), style.paper());
    painter.scale(scale(), scale());
    m_shown->paint(painter, QSizeF(size()) / scale(), style);
    m_mouse->paint(painter, style);
    m_keyboard->paint(painter, style);
}

} // namespace cawpe
