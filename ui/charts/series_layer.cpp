#include "ui/charts/series_layer.h"
#include "ui/charts/pen.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsLineItem>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>

namespace cawpe {
namespace {

constexpr double LabelRoom = 300;

/// It runs from 0 to 1 over `length` pixels, which serves reversed, transformed and extreme scales alike.
QAbstractAxis* makeAxis(const Scale& scale, double length, double overhang, const ChartStyle& style, const QFont& font)
{
    std::vector<Tick> ticks = scale.ticks;
    for (Tick& tick : ticks)
        tick.value = std::clamp(scale.share(tick.value), 1e-6, 1 - 1e-6);
    std::ranges::sort(ticks, {}, &Tick::value);
    auto* axis = new QCategoryAxis;
    axis->setStartValue(-1);
    for (const Tick& tick : ticks)
        axis->append(tick.label.toHtmlEscaped(), tick.value); // Qt Charts reads labels as HTML.
    axis->setRange(-overhang / length, 1 + overhang / length);
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setTruncateLabels(false);
    axis->setLabelsFont(font);
    axis->setLabelsColor(style.quietText());
    axis->setGridLinePen(QPen(style.gridColour(), 1));
    axis->setLineVisible(false);
    axis->setVisible(!ticks.empty());
    return axis;
}

/// Qt Charts clips a series to its axes, which would halve a line that runs along the border of the plot.
double overhangFor(const std::vector<CurveShape>& shapes)
{
    double overhang = 0;
    for (const CurveShape& shape : shapes)
        overhang = std::max(overhang, std::ceil(shape.pen.widthF() / 2));
    return overhang;
}

/// A category axis draws a grid line at each of its ends. Beyond the plot these would double its border.
void hideBorderLines(const QChart& chart)
{
    const QRectF inside = chart.plotArea().adjusted(0.5, 0.5, -0.5, -0.5);
    for (QGraphicsItem* item : chart.scene()->items()) {
        if (const auto* line = qgraphicsitem_cast<QGraphicsLineItem*>(item);
            line && !inside.contains(line->mapToScene(line->line().center())))
            item->setOpacity(0);
    }
}

/// Qt Charts strokes a solid line segment by segment, which beads a translucent one and bloats SVG. It strokes a
/// dashed line as one path.
QPen asOnePath(QPen pen)
{
    constexpr double EndlessDash = 10000;
    if (pen.style() == Qt::SolidLine)
        pen.setDashPattern({EndlessDash, 0});
    return pen;
}

void setPoints(QLineSeries& series, QPolygonF pixels, const QRectF& area)
{
    for (QPointF& point : pixels)
        point = {(point.x() - area.left()) / area.width(), (area.bottom() - point.y()) / area.height()};
    series.replace(pixels);
}

void setShape(QAbstractSeries* series, const CurveShape& shape, const QRectF& area)
{
    if (auto* line = qobject_cast<QLineSeries*>(series)) {
        line->setPen(asOnePath(shape.pen));
        setPoints(*line, shape.points, area);
    } else if (auto* band = qobject_cast<QAreaSeries*>(series)) {
        band->setPen(Qt::NoPen);
        band->setBrush(shape.pen.color());
        setPoints(*band->upperSeries(), shape.points, area);
        setPoints(*band->lowerSeries(), shape.lowerEdge, area);
    }
}

} // namespace

SeriesLayer::SeriesLayer() = default;
SeriesLayer::SeriesLayer(SeriesLayer&&) noexcept = default;
SeriesLayer::~SeriesLayer() = default;

void SeriesLayer::paint(QPainter& painter, const Plot& plot, const ChartStyle& style, std::vector<CurveShape> shapes)
{
    if (plot.x.ticks.empty() && plot.y.ticks.empty() && shapes.empty())
        return;
    const double overhang = overhangFor(shapes);
    if (!m_scene || plot != m_plot || style != m_style || overhang != m_overhang) {
        m_plot = plot;
        m_style = style;
        m_overhang = overhang;
        rebuild(Pen(painter, style).fontFor({}, ChartStyle::Text::Small));
    }
    updateSeries(std::move(shapes));
    painter.setBrush(Qt::NoBrush); // Qt Charts would fill a line's path with it.
    const QRectF source = m_scene->sceneRect();
    m_scene->render(&painter, source.translated(plot.area.center() - m_chart->plotArea().center()), source);
}

void SeriesLayer::rebuild(const QFont& font)
{
    m_shapes.clear();
    m_scene = std::make_unique<QGraphicsScene>();
    m_scene->setItemIndexMethod(QGraphicsScene::NoIndex);
    m_chart = new QChart;
    m_scene->addItem(m_chart);
    m_chart->setBackgroundVisible(false);
    m_chart->legend()->hide();
    m_chart->addAxis(makeAxis(m_plot.x, m_plot.area.width(), m_overhang, m_style, font), Qt::AlignBottom);
    // With no axis on the left, Qt Charts drops the first label below. So it gets one, if only a blank.
    const bool needsBlank = m_plot.y.ticks.empty() && !m_plot.x.ticks.empty();
    QAbstractAxis* left = makeAxis(needsBlank ? Scale{0, 1, {{0, QString(16, QChar::Nbsp)}}} : m_plot.y,
                                   m_plot.area.height(), m_overhang, m_style, font);
    left->setGridLineVisible(!needsBlank);
    m_chart->addAxis(left, Qt::AlignLeft);
    // Qt Charts 6.4 lays its axes out as if setPlotArea() had not been called, so the chart is sized to give that area.
    const QSizeF wanted = m_plot.area.size() + 2 * QSizeF(m_overhang, m_overhang);
    m_chart->resize(wanted + QSizeF(LabelRoom, LabelRoom));
    m_chart->layout()->activate();
    m_chart->resize(m_chart->size() + wanted - m_chart->plotArea().size());
    m_chart->layout()->activate();
    m_scene->setSceneRect(m_chart->rect());
    if (m_overhang > 0)
        hideBorderLines(*m_chart);
}

void SeriesLayer::updateSeries(std::vector<CurveShape> shapes)
{
    // Series are drawn in the order in which they were added, so all go from the first of another kind.
    QList<QAbstractSeries*> series = m_chart->series();
    const auto reused =
        std::ranges::mismatch(m_shapes, shapes, {}, &CurveShape::isBand, &CurveShape::isBand).in1 - m_shapes.begin();
    while (series.size() > reused) {
        m_chart->removeSeries(series.last());
        delete series.takeLast();
    }
    for (int i = 0; i < std::ssize(shapes); ++i) {
        if (i >= reused)
            series << addSeries(shapes[i].isBand());
        if (i >= reused || shapes[i] != m_shapes[i])
            setShape(series[i], shapes[i], m_plot.area);
    }
    m_shapes = std::move(shapes);
}

QAbstractSeries* SeriesLayer::addSeries(bool isBand)
{
    QAbstractSeries* series = nullptr;
    if (isBand) {
        auto* band = new QAreaSeries;
        band->setUpperSeries(new QLineSeries(band));
        band->setLowerSeries(new QLineSeries(band));
        series = band;
    } else {
        series = new QLineSeries;
    }
    m_chart->addSeries(series);
    for (QAbstractAxis* axis : m_chart->axes())
        series->attachAxis(axis);
    return series;
}

} // namespace cawpe
