#include "ui/charts/value_axes.h"
#include "ui/charts/pen.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QPainter>

namespace cawpe {
namespace {

constexpr double LabelRoom = 300;

QAbstractAxis* addAxis(QChart& chart, const Scale& scale, Qt::Alignment side, const ChartStyle& style,
                       const QFont& font)
{
    // Ticks are placed by their share of the axis, which serves reversed and transformed scales alike.
    std::vector<Tick> ticks = scale.ticks;
    for (Tick& tick : ticks)
        tick.value = std::clamp(scale.share(tick.value), 1e-6, 1 - 1e-6);
    std::ranges::sort(ticks, {}, &Tick::value);
    auto* axis = new QCategoryAxis;
    axis->setRange(0, 1);
    axis->setStartValue(-1);
    for (const Tick& tick : ticks)
        axis->append(tick.label.toHtmlEscaped(), tick.value); // Qt Charts reads labels as HTML.
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setTruncateLabels(false);
    axis->setLabelsFont(font);
    axis->setLabelsColor(style.quietText());
    axis->setGridLinePen(QPen(style.gridColour(), 1));
    axis->setLineVisible(false);
    chart.addAxis(axis, side);
    return axis;
}

} // namespace

ValueAxes::ValueAxes() = default;
ValueAxes::ValueAxes(ValueAxes&&) noexcept = default;
ValueAxes::~ValueAxes() = default;

void ValueAxes::paint(QPainter& painter, const Plot& plot, const ChartStyle& style)
{
    if (plot.x.ticks.empty() && plot.y.ticks.empty())
        return;
    if (!m_scene || plot.area.size() != m_plot.area.size() || plot.x != m_plot.x || plot.y != m_plot.y ||
        style != m_style) {
        m_plot = plot;
        m_style = style;
        rebuild(copyableFont(style.font(ChartStyle::Text::Small), {}, painter));
    }
    const QRectF source = m_scene->sceneRect();
    m_scene->render(&painter, source.translated(plot.area.topLeft() - m_corner), source);
}

void ValueAxes::rebuild(const QFont& font)
{
    m_scene = std::make_unique<QGraphicsScene>();
    m_scene->setItemIndexMethod(QGraphicsScene::NoIndex);
    auto* chart = new QChart;
    m_scene->addItem(chart);
    chart->setBackgroundVisible(false);
    chart->legend()->hide();
    if (!m_plot.x.ticks.empty())
        addAxis(*chart, m_plot.x, Qt::AlignBottom, m_style, font);
    // With no axis on the left, Qt Charts drops the first label below. So there is always one, if only a blank.
    addAxis(*chart, m_plot.y.ticks.empty() ? Scale{0, 1, {{0, QString(16, QChar::Nbsp)}}} : m_plot.y, Qt::AlignLeft,
            m_style, font)
        ->setGridLineVisible(!m_plot.y.ticks.empty());
    // Qt Charts 6.4 lays its axes out as if setPlotArea() had not been called, so the chart is sized to give that area.
    chart->resize(m_plot.area.size() + QSizeF(LabelRoom, LabelRoom));
    chart->layout()->activate();
    chart->resize(chart->size() + m_plot.area.size() - chart->plotArea().size());
    chart->layout()->activate();
    m_scene->setSceneRect(chart->rect());
    m_corner = chart->plotArea().topLeft();
}

} // namespace cawpe
