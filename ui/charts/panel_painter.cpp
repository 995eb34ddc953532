#include "ui/charts/panel_painter.h"

#include "ui/charts/mark_painter.h"

namespace cawpe {
namespace {

/// Making more series than this would take a frame's time. docs/architecture.md has the measurement.
constexpr std::size_t MostSeries = 48;

/// Consecutive curves, and the other marks up to the next curve.
struct MarkRun {
    std::vector<CurveShape> shapes;
    std::vector<const Mark*> marks;
};

/// There is always one, for the grid.
std::vector<MarkRun> runsOf(const Panel& panel, const Plot& plot, const ChartStyle& style)
{
    std::vector<MarkRun> runs(1);
    for (const Mark& mark : panel.marks) {
        if (isCurve(mark) && !runs.back().marks.empty() && !isCurve(*runs.back().marks.back()))
            runs.emplace_back();
        std::ranges::move(shapesOf(mark, plot, style), std::back_inserter(runs.back().shapes));
        runs.back().marks.push_back(&mark);
    }
    return runs;
}

void paintPlainly(QPainter& painter, const std::vector<CurveShape>& shapes)
{
    for (const CurveShape& shape : shapes) {
        painter.setPen(shape.isBand() ? QPen(Qt::NoPen) : shape.pen);
        painter.setBrush(shape.isBand() ? QBrush(shape.pen.color()) : QBrush());
        if (shape.isBand())
            painter.drawPolygon(QPolygonF(shape.lowerEdge.rbegin(), shape.lowerEdge.rend()) + shape.points);
        else
            painter.drawPolyline(shape.points);
    }
}

} // namespace

void PanelPainter::paint(const Pen& pen, const Panel& panel, const Plot& plot, double labelEdge)
{
    std::vector<MarkRun> runs = runsOf(panel, plot, pen.style);
    std::size_t shapeCount = 0;
    for (const MarkRun& run : runs)
        shapeCount += run.shapes.size();
    const bool isCrowded = shapeCount > MostSeries;
    const MarkPainter marks(pen, panel, plot, labelEdge);
    m_layers.resize(runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i) {
        m_layers[i].paint(pen.painter, i == 0 ? plot : Plot{.area = plot.area}, pen.style,
                          isCrowded ? std::vector<CurveShape>() : std::move(runs[i].shapes));
        if (isCrowded)
            paintPlainly(pen.painter, runs[i].shapes);
        for (const Mark* mark : runs[i].marks)
            std::visit(marks, *mark);
    }
    for (const Mark& mark : panel.marks) {
        if (const auto* rule = std::get_if<Rule>(&mark))
            marks.labelRule(*rule);
    }
}

} // namespace cawpe
