#include "ui/charts/chart_renderer.h"

#include "ui/charts/panel_frame.h"
#include "ui/charts/text_log.h"

namespace cawpe {
namespace {

using Text = ChartStyle::Text;

constexpr double PanelGap = 14;
/// Lettered charts stand side by side where each gets this width.
constexpr double NarrowestPart = 290;
/// A plot of points or lines that is shorter than this is too small to read.
constexpr double LowestPlot = 130;
constexpr double LowestThumbnail = 84;
constexpr double ShareOfSubject = 0.58;

std::vector<QRectF> boxesInColumns(int count, int columns, QRectF box)
{
    const int rows = (count + columns - 1) / columns;
    const QSizeF pitch((box.width() + PanelGap) / columns, (box.height() + PanelGap) / rows);
    std::vector<QRectF> boxes;
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        boxes.emplace_back(box.topLeft() + QPointF(i % columns * pitch.width(), row * pitch.height()),
                           pitch - QSizeF(PanelGap, PanelGap));
    }
    return boxes;
}

/// The grid in which panels come out largest.
std::vector<QRectF> gridBoxes(int count, double aspect, QRectF box)
{
    int columns = 1;
    double best = 0;
    for (int tried = 1; tried <= count; ++tried) {
        const double size = std::min(box.width() / tried / aspect, box.height() / std::ceil(count / double(tried)));
        if (size > best) {
            best = size;
            columns = tried;
        }
    }
    return boxesInColumns(count, columns, box);
}

std::vector<QRectF> panelBoxes(const Chart& chart, QRectF box)
{
    const int count = int(chart.panels.size());
    const Panel& last = chart.panels.back();
    const double aspect = last.square || (last.x.hidden && last.y.hidden) ? 1 : 1.35;
    // A first panel with axes, followed by bare ones, is the subject and they are its thumbnails.
    if (count < 3 || chart.panels.front().x.hidden || !last.x.hidden || !last.y.hidden)
        return gridBoxes(count, aspect, box);
    QRectF subject = box;
    if (box.width() > box.height()) {
        subject.setWidth(ShareOfSubject * box.width());
        box.setLeft(subject.right() + PanelGap);
    } else {
        subject.setHeight(std::min(ShareOfSubject * box.height(), box.width()));
        box.setTop(subject.bottom() + PanelGap);
    }
    std::vector<QRectF> boxes = gridBoxes(count - 1, 1.1, box);
    boxes.insert(boxes.begin(), subject);
    return boxes;
}

/// Returns the room that is left.
QRectF paintHeading(const Pen& pen, const Chart& chart, QRectF box)
{
    const auto use = [&box](double height, double gap) { box.setTop(box.top() + height + (height > 0 ? gap : 0)); };
    if (!pen.style.isInWindow)
        use(pen.writeWrapped(chart.title, box, 2, Text::Title, pen.style.colour({})), 2);
    use(pen.writeWrapped(chart.subtitle, box, pen.style.isInWindow ? 2 : 4, Text::Small, pen.style.quietText()), 3);
    return box;
}

void paintParts(const Pen& pen, const std::vector<Chart>& parts, QRectF box)
{
    const int count = int(parts.size());
    const int mostColumns = std::max(1, int(box.width() / NarrowestPart));
    const int rows = (count + mostColumns - 1) / mostColumns;
    const std::vector<QRectF> boxes = boxesInColumns(count, (count + rows - 1) / rows, box);
    for (int i = 0; i < count; ++i) {
        pen.painter.save();
        pen.painter.translate(boxes[i].topLeft());
        ChartRenderer().paint(pen.painter, parts[i], boxes[i].size(), pen.style, pen.log);
        pen.painter.restore();
    }
}

bool isCramped(const Panel& panel, const Plot& plot, bool isAlone)
{
    return panel.y.categories.isEmpty() &&
           plot.area.height() < (isAlone && !panel.y.hidden ? LowestPlot : LowestThumbnail);
}

} // namespace

void ChartRenderer::paint(QPainter& painter, const Chart& chart, QSizeF size, const ChartStyle& style, TextLog* log)
{
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    const Pen pen(painter, style, log);
    const auto [box, items] = paintLegend(pen, chart, m_fullLegend, paintHeading(pen, chart, QRectF({}, size)));
    m_legendItems = items;
    m_plots.clear();
    if (!chart.parts.empty())
        return paintParts(pen, chart.parts, box);
    if (chart.panels.empty()) {
        const double width = std::min(box.width(), 400.0);
        const QRectF middle(box.center().x() - width / 2, std::max(box.top(), box.center().y() - 24), width, 0);
        pen.writeWrapped(chart.message, middle, 6, Text::Body, style.quietText(), true);
        return;
    }
    m_panels.resize(chart.panels.size());
    const std::vector<QRectF> boxes = panelBoxes(chart, box);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const Panel& panel = chart.panels[i];
        const PanelFrame frame(pen, panel, boxes[i]);
        m_plots.push_back(frame.plot());
        if (log && isCramped(panel, frame.plot(), boxes.size() == 1))
            log->noteCrampedPlot();
        m_panels[i].paint(pen, panel, frame.plot(), boxes[i].right());
        frame.paintNames();
    }
}

} // namespace cawpe
