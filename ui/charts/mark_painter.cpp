#include "ui/charts/mark_painter.h"

#include "ui/charts/curve_shapes.h"

#include <QPaintEngine>

#include <map>

namespace cawpe {
namespace {

using Text = ChartStyle::Text;

bool drawsPixels(const QPainter& painter)
{
    return painter.paintEngine()->type() == QPaintEngine::Raster;
}

/// The largest text in which the label fits its cell. Print is sharp enough for the smallest.
std::optional<Text> sizeInCell(const Pen& pen, const QString& label, QSizeF cell, bool mayBeLarge)
{
    for (const auto& [size, leastHeight] : {std::pair{Text::Body, 23.5}, {Text::Small, 10.5}, {Text::Tiny, 8.0}}) {
        const bool isAllowed = size == Text::Body ? mayBeLarge : size == Text::Small || !pen.style.isInWindow;
        if (!label.isEmpty() && isAllowed && cell.height() >= leastHeight && pen.width(label, size) < cell.width())
            return size;
    }
    return {};
}

/// True if the next cell along either side has another ink.
bool isOnBorder(const Raster& raster, int column, int row)
{
    const int* ink = &raster.inkOf[std::size_t(row) * raster.columns + column];
    return (column + 1 < raster.columns && ink[1] != *ink) || (row + 1 < raster.rows && ink[raster.columns] != *ink);
}

} // namespace

void MarkPainter::clearGround(QRectF label) const
{
    QColor ground = m_pen.style.paper();
    ground.setAlphaF(0.8F);
    if (m_pen.style.scheme != ChartStyle::Scheme::Transparent)
        m_pen.painter.fillRect(label.adjusted(-2, 1, 2, -1), ground);
}

void MarkPainter::operator()(const Line& line) const
{
    for (std::size_t i = 0; i < line.x.size() && (line.markers || line.x.size() == 1); ++i) {
        if (const QPointF pixel = m_plot.toPixel(line.x[i], line.y[i]); m_plot.shows(pixel))
            m_pen.dot(pixel, line.width + 1.3, line.ink, false);
    }
}

void MarkPainter::operator()(const Bars& bars) const
{
    for (const Bar& bar : bars.bars) {
        const QRectF box = m_plot.rectOf(bars, bar);
        const QRectF& area = m_plot.area;
        const bool isBesidePlot = bars.horizontal ? box.bottom() < area.top() || box.top() > area.bottom()
                                                  : box.right() < area.left() || box.left() > area.right();
        if (!std::isnan(bar.to) && !isBesidePlot)
            paintBar(bars, bar);
    }
}

void MarkPainter::paintBar(const Bars& bars, const Bar& bar) const
{
    QPainter& painter = m_pen.painter;
    const auto pixelOf = [&](double value) {
        return bars.horizontal ? m_plot.toPixel(value, bar.position) : m_plot.toPixel(bar.position, value);
    };
    const auto at = [&](double value) { return m_plot.clamped(pixelOf(value)); };
    if (!bars.asDots && bar.to != bar.from) {
        const QRectF whole = m_plot.rectOf(bars, bar);
        m_pen.block({m_plot.clamped(whole.topLeft()), m_plot.clamped(whole.bottomRight())}, bar.ink);
    }
    const bool whiskered = !std::isnan(bar.low + bar.high);
    if (whiskered && at(bar.low) != at(bar.high)) { // A line of no length makes a faulty PDF.
        painter.setPen(QPen(m_pen.style.colour(bars.asDots ? bar.ink.faded(0.55F) : Ink().faded(0.75F)),
                            bars.asDots ? 2.2 : 1.2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(at(bar.low), at(bar.high));
    }
    if (bars.asDots && m_plot.shows(pixelOf(bar.to)))
        m_pen.dot(at(bar.to), 4.5, bar.ink, false);
    const double pitch = bars.horizontal ? m_plot.area.height() / std::abs(m_plot.y.end - m_plot.y.start)
                                         : m_plot.area.width() / std::abs(m_plot.x.end - m_plot.x.start);
    if (bar.label.isEmpty() || pitch < (bars.horizontal ? 10 : m_pen.width(bar.label, Text::Small)))
        return m_pen.noteLost(bar.label);
    const double far = std::max(bars.asDots ? bar.to : std::max(bar.from, bar.to), whiskered ? bar.high : bar.to);
    const QPointF anchor =
        at(far) + (bars.horizontal ? QPointF(bars.asDots ? 8 : 6, 0) : QPointF(0, bars.asDots ? -5 : -2));
    const QString label = bars.horizontal ? m_pen.elided(bar.label, Text::Small, m_labelEdge - anchor.x()) : bar.label;
    if (bars.asDots && bars.horizontal)
        clearGround(m_pen.boxOf(label, anchor, Qt::AlignRight, Text::Small));
    m_pen.write(label, anchor, bars.horizontal ? Qt::AlignRight : Qt::AlignTop, Text::Small, m_pen.style.colour({}));
}

void MarkPainter::operator()(const Points& points) const
{
    // Of a crowd, a point that a later one covers is left out, so the cost is bounded by the plot's size.
    constexpr double Spot = 1.5;
    constexpr std::size_t MostDrawnSingly = 150;
    const bool crowded = points.points.size() > 2000;
    const int across = int(m_plot.area.width() / Spot) + 3;
    std::vector<bool> covered(crowded ? std::size_t(across) * (int(m_plot.area.height() / Spot) + 3) : 0);
    std::vector<const Point*> visible;
    for (auto point = points.points.rbegin(); point != points.points.rend(); ++point) {
        const QPointF pixel = m_plot.toPixel(point->x, point->y);
        if (!m_plot.shows(pixel))
            continue;
        const QPointF spot = (pixel - m_plot.area.topLeft()) / Spot + QPointF(1, 1);
        const std::size_t index = std::size_t(spot.y()) * across + std::size_t(spot.x());
        if (crowded && covered[index])
            continue;
        if (crowded)
            covered[index] = true;
        visible.push_back(&*point);
    }
    std::ranges::reverse(visible);
    if (visible.size() > MostDrawnSingly && drawsPixels(m_pen.painter))
        return stampPoints(visible);
    for (const Point* point : visible)
        m_pen.dot(m_plot.toPixel(point->x, point->y), point->size, point->ink, point->ringed);
}

void MarkPainter::stampPoints(const std::vector<const Point*>& points) const
{
    QPainter& painter = m_pen.painter;
    const QTransform toDevice = painter.deviceTransform();
    const double zoom = toDevice.m11();
    std::map<std::tuple<int, int, int, int, bool>, QImage> stamps;
    painter.save();
    painter.setWorldTransform(toDevice.inverted() * painter.worldTransform());
    for (const Point* point : points) {
        QImage& stamp = stamps[{point->ink.role, point->ink.index, int(point->ink.opacity * 32), int(point->size * 4),
                                point->ringed}];
        if (stamp.isNull()) {
            const int side = 2 * int(std::ceil((1.3 * point->size + 1) * zoom));
            stamp = QImage(side, side, QImage::Format_ARGB32_Premultiplied);
            stamp.fill(Qt::transparent);
            QPainter stampPainter(&stamp);
            stampPainter.setRenderHint(QPainter::Antialiasing);
            stampPainter.scale(zoom, zoom);
            Pen(stampPainter, m_pen.style)
                .dot(QPointF(side, side) / (2 * zoom), point->size, point->ink, point->ringed);
        }
        painter.drawImage(toDevice.map(m_plot.toPixel(point->x, point->y)).toPoint() -
                              QPoint(stamp.width() / 2, stamp.height() / 2),
                          stamp);
    }
    painter.restore();
}

void MarkPainter::operator()(const Cells& cells) const
{
    QPainter& painter = m_pen.painter;
    for (const Cell& cell : cells.cells) {
        const QRectF whole = m_plot.rectOf(cell);
        const double gap = std::min(whole.width(), whole.height()) > 9 ? 0.75 : 0;
        const QRectF box = whole.adjusted(gap, gap, -gap, -gap);
        // An empty cell still shows faintly, unless it is only there for its label.
        const bool bare = cell.ink.role == Ink::Muted && cell.ink.opacity == 0;
        const Ink ink = cell.ink.opacity < 0.02F && !bare ? Ink{Ink::Muted}.faded(0.07F) : cell.ink;
        if (!bare)
            painter.fillRect(box, m_pen.style.flattened(ink));
        if (cell.outlined) {
            painter.setPen(QPen(m_pen.style.colour({}), gap > 0 ? 2 : 1, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(box.adjusted(gap, gap, -gap, -gap));
        }
        const std::optional<Text> size = sizeInCell(m_pen, cell.label, whole.size(), !bare);
        if (size)
            m_pen.write(cell.label, box.center(), Qt::AlignCenter, *size,
                        ink.opacity < 0.08F ? m_pen.style.quietText() : m_pen.style.textOn(ink));
        else
            m_pen.noteLost(cell.label);
    }
}

void MarkPainter::operator()(const Raster& raster) const
{
    constexpr int Shades = 64;
    // Members have a row each, so they need no greys of their own, and the lightest would be lost.
    std::vector<Ink> inks = raster.inks;
    for (Ink& ink : inks) {
        if (m_pen.style.scheme == ChartStyle::Scheme::Greyscale && ink.role == Ink::Member)
            ink.index = 0;
    }
    std::vector<QRgb> shades(raster.inks.size() * (Shades + 1));
    // Greys are too few to tell all regions apart.
    const bool outlinesRegions = raster.smooth && m_pen.style.scheme == ChartStyle::Scheme::Greyscale;
    const QRgb border = m_pen.style.colour({Ink::Muted}).rgb();
    QImage image(raster.columns, raster.rows, QImage::Format_RGB32);
    for (int row = 0; row < raster.rows; ++row) {
        auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(row));
        for (int column = 0; column < raster.columns; ++column) {
            const int cell = row * raster.columns + column;
            const int shade = std::clamp(int(raster.strength[cell] * Shades), 0, Shades);
            QRgb& colour = shades[raster.inkOf[cell] * (Shades + 1) + shade];
            if (colour == 0)
                colour = m_pen.style.flattened(inks[raster.inkOf[cell]].faded(float(shade) / Shades)).rgb();
            pixels[column] = outlinesRegions && isOnBorder(raster, column, row) ? border : colour;
        }
    }
    const QPointF first = m_plot.toPixel(raster.left, raster.bottom);
    const QPointF last = m_plot.toPixel(raster.right, raster.top);
    const QRectF whole = QRectF(first, last).normalized();
    const QRectF shown = whole & m_plot.area;
    if (shown.isEmpty())
        return;
    // Scaled here, as viewers of SVG and PDF differ in how they would do it.
    const double zoom = drawsPixels(m_pen.painter) ? m_pen.painter.deviceTransform().m11() : 2;
    image = image.transformed(QTransform::fromScale(first.x() > last.x() ? -1 : 1, first.y() > last.y() ? -1 : 1))
                .scaled((whole.size() * zoom).toSize().boundedTo({4096, 4096}), Qt::IgnoreAspectRatio,
                        raster.smooth ? Qt::SmoothTransformation : Qt::FastTransformation);
    const QTransform toImage = QTransform::fromScale(image.width() / whole.width(), image.height() / whole.height());
    m_pen.painter.drawImage(shown,
                            image.copy(toImage.mapRect(shown.translated(-whole.topLeft())).toRect() & image.rect()));
}

void MarkPainter::operator()(const Rule& rule) const
{
    const QLineF line = m_plot.lineOf(rule);
    if (!m_plot.shows(line.center()))
        return;
    m_pen.painter.setPen(m_pen.style.pen(rule.ink, rule.handle ? 1.6 : 1.1, rule.dashed));
    m_pen.painter.drawLine(line);
    if (rule.handle && m_pen.style.isInWindow)
        m_pen.dot(line.p2(), 5.5, rule.ink, false);
}

void MarkPainter::labelRule(const Rule& rule) const
{
    const QRectF& area = m_plot.area;
    const QPointF at = m_plot.toPixel(rule.value, rule.value);
    QPointF anchor = rule.vertical ? QPointF(at.x(), area.top()) : QPointF(area.right() - 4, at.y());
    if (rule.label.isEmpty() || !m_plot.shows(anchor))
        return;
    Qt::Alignment side = Qt::AlignLeft | (at.y() + 20 < area.bottom() ? Qt::AlignBottom : Qt::AlignTop);
    if (rule.vertical) {
        const bool fitsRight = at.x() + m_pen.width(rule.label, Text::Small) + 8 < area.right();
        side = Qt::AlignBottom | (fitsRight ? Qt::AlignRight : Qt::AlignLeft);
        anchor.rx() += fitsRight ? 6 : -6;
    }
    anchor.ry() += side & Qt::AlignBottom ? 2 : -2;
    const auto coversALine = [&](QPointF place) {
        const QRectF box = m_pen.boxOf(rule.label, place, side, Text::Small);
        return std::ranges::any_of(m_panel.marks, [&](const Mark& mark) {
            return std::holds_alternative<Line>(mark) && crosses(std::get<Line>(mark), m_plot, box);
        });
    };
    // It slides down an upright rule to the first place that is free.
    const double step = m_pen.lineHeight(Text::Small);
    for (QPointF lower = anchor; rule.vertical && lower.y() + 2 * step < area.bottom(); lower.ry() += step) {
        if (!coversALine(lower)) {
            anchor = lower;
            break;
        }
    }
    clearGround(m_pen.boxOf(rule.label, anchor, side, Text::Small));
    m_pen.write(rule.label, anchor, side, Text::Small,
                rule.ink.role == Ink::Muted ? m_pen.style.quietText() : m_pen.style.colour(rule.ink));
}

double MarkPainter::roomBeside(QPointF anchor) const
{
    double room = HUGE_VAL;
    for (const Mark& mark : m_panel.marks) {
        const auto* bars = std::get_if<Bars>(&mark);
        if (!bars || !bars->horizontal || bars->asDots)
            continue;
        for (const Bar& bar : bars->bars) {
            const QRectF box = m_plot.rectOf(*bars, bar);
            if (box.left() > anchor.x() && box.top() < anchor.y() && box.bottom() > anchor.y())
                room = std::min(room, box.left() - anchor.x() - 2);
        }
    }
    return room;
}

void MarkPainter::operator()(const Note& note) const
{
    const QPointF gap(note.side & Qt::AlignLeft    ? -4
                      : note.side & Qt::AlignRight ? 4
                                                   : 0,
                      note.side & Qt::AlignTop      ? -2
                      : note.side & Qt::AlignBottom ? 2
                                                    : 0);
    const QColor colour = note.ink.role == Ink::Muted ? m_pen.style.quietText() : m_pen.style.colour(note.ink);
    const QPointF anchor = m_plot.toPixel(note.x, note.y) + gap;
    const double room = note.side == (Qt::AlignRight | Qt::AlignVCenter) ? roomBeside(anchor) : HUGE_VAL;
    if (std::isinf(room) || m_pen.width(note.text, Text::Body) <= room)
        m_pen.write(note.text, anchor, note.side, Text::Body, colour);
    else
        m_pen.write(m_pen.elided(note.text, Text::Small, room), anchor, note.side, Text::Small, colour);
}

} // namespace cawpe
