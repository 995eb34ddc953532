#include "ui/charts/pen.h"

#include "ui/charts/text_log.h"

#include <QCache>
#include <QTextBoundaryFinder>
#include <QTextLayout>

namespace cawpe {
namespace {

/// The height of most letters, as a share of the font's size.
constexpr double ShareOfLetters = 0.8;
/// A fainter block is a background, and an outline would cut through what stands on it.
constexpr float FaintestOutlined = 0.5F;
constexpr double HatchPitch = 4.5;
constexpr int MostWidthsKept = 1000;

/// Lines at 45 degrees across the box.
QList<QLineF> diagonals(const QRectF& box, bool areRising)
{
    QList<QLineF> lines;
    for (int i = 1; i * HatchPitch < box.width() + box.height(); ++i) {
        const double reach = i * HatchPitch;
        const auto at = [&](double across) {
            return QPointF(box.left() + across, areRising ? box.top() + reach - across : box.bottom() - reach + across);
        };
        lines << QLineF(at(std::max(0.0, reach - box.height())), at(std::min(reach, box.width())));
    }
    return lines;
}

} // namespace

QFont copyableFont(QFont font, const QString& text)
{
    // Shaping swaps signs and brackets beside digits for glyphs that Qt gives no character, and "−0.7" copies as "0.7".
    const auto needsShaping = [](QChar letter) {
        return letter.script() > QChar::Script_Cyrillic || letter.isMark() || letter.isSurrogate();
    };
    if (std::ranges::none_of(text, needsShaping))
        font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QFont Pen::fontFor(const QString& text, Text size) const
{
    // Every format takes the font of a PDF, so that all have one layout.
    return style.isInWindow ? style.font(size) : copyableFont(style.font(size), text);
}

double Pen::width(const QString& text, Text size) const
{
    // Shaping is much of a frame's time, and each frame measures the same texts several times.
    thread_local QCache<QString, double> widths(MostWidthsKept);
    const QString key = QChar(2 * int(size) + style.isInWindow) + style.fontFamily + '\n' + text;
    if (const double* known = widths.object(key))
        return *known;
    const double measured = QFontMetricsF(fontFor(text, size)).horizontalAdvance(text.simplified());
    widths.insert(key, new double(measured));
    return measured;
}

double Pen::lineHeight(Text size) const
{
    return std::round(1.34 * style.font(size).pixelSize());
}

QString Pen::elided(const QString& text, Text size, double room) const
{
    if (width(text, size) <= room)
        return text.simplified();
    // Long names often differ only at the end.
    QString shown = QFontMetricsF(fontFor(text, size)).elidedText(text.simplified(), Qt::ElideMiddle, room + 1);
    if (shown != text.simplified())
        noteLost(text);
    return shown;
}

QStringList Pen::inTwoLines(const QString& text, Text size, double room) const
{
    QStringList lines{text};
    double widest = width(text, size);
    if (widest <= room + 1)
        return lines;
    // Columns are often named like bill_length_mm, so an underscore ends a word too.
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, QString(text).replace('_', ' '));
    for (auto at = breaks.toNextBoundary(); at > 0 && at < text.size(); at = breaks.toNextBoundary()) {
        if (const double wider = std::max(width(text.left(at), size), width(text.mid(at), size)); wider < widest) {
            widest = wider;
            lines = {text.left(at), text.mid(at)};
        }
    }
    return lines;
}

void Pen::noteLost(const QString& text) const
{
    if (log && !text.isEmpty())
        log->noteLost(text);
}

void Pen::noteWritten(const QString& text, QRectF box, Text size) const
{
    if (!log || box.width() <= 0)
        return;
    const double leading = (box.height() - ShareOfLetters * style.font(size).pixelSize()) / 2;
    log->noteWritten(text, painter.transform().map(QPolygonF(box.adjusted(0.5, leading, -0.5, -leading))));
}

QRectF Pen::boxOf(const QString& text, QPointF anchor, Qt::Alignment side, Text size) const
{
    const QSizeF box(width(text, size), lineHeight(size));
    const double across = side & Qt::AlignLeft ? 1 : side & Qt::AlignRight ? 0 : 0.5;
    const double down = side & Qt::AlignTop ? 1 : side & Qt::AlignBottom ? 0 : 0.5;
    return {anchor - QPointF(across * box.width(), down * box.height()), box};
}

QRectF Pen::write(const QString& text, QPointF anchor, Qt::Alignment side, Text size, QColor colour) const
{
    const QRectF box = boxOf(text, anchor, side, size);
    const QFont font = fontFor(text, size);
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(QPointF(box.left(), box.center().y() + 0.36 * font.pixelSize()), text.simplified());
    noteWritten(text, box, size);
    return box;
}

void Pen::writeTurned(const QString& text, QPointF anchor, double degrees, Qt::Alignment side, Text size,
                      QColor colour) const
{
    painter.save();
    painter.translate(anchor);
    painter.rotate(-degrees);
    write(text, {}, side, size, colour);
    painter.restore();
}

double Pen::writeWrapped(const QString& text, QRectF box, int mostLines, Text size, QColor colour, bool centred) const
{
    const auto writeLine = [&](const QString& shown, int line) {
        const QPointF anchor(centred ? box.center().x() : box.left(), box.top() + line * lineHeight(size));
        write(shown, anchor, Qt::AlignBottom | (centred ? Qt::AlignHCenter : Qt::AlignRight), size, colour);
    };
    if (!text.isEmpty() && mostLines > 0 && width(text, size) <= box.width()) {
        writeLine(text, 0);
        return lineHeight(size);
    }
    QTextLayout layout(text.simplified(), fontFor(text, size));
    layout.beginLayout();
    int lines = 0;
    for (QTextLine line = layout.createLine(); line.isValid() && !text.isEmpty() && lines < mostLines;
         line = layout.createLine()) {
        line.setLineWidth(box.width());
        const QString part = layout.text().mid(line.textStart(), lines + 1 == mostLines ? -1 : line.textLength());
        const QString shown =
            QFontMetricsF(fontFor(text, size)).elidedText(part.trimmed(), Qt::ElideRight, box.width() + 1);
        if (shown != part.trimmed())
            noteLost(text);
        writeLine(shown, lines++);
    }
    layout.endLayout();
    return lines * lineHeight(size);
}

void Pen::block(const QRectF& box, Ink ink) const
{
    const bool isOutlined = style.scheme == ChartStyle::Scheme::Greyscale && ink.opacity >= FaintestOutlined;
    painter.setPen(isOutlined ? QPen(Qt::black, 0.5) : QPen(Qt::NoPen));
    painter.setBrush(style.colour(ink));
    painter.drawRoundedRect(box, 1.5, 1.5);
    const int hatching = style.hatching(ink);
    if (hatching == 0 || !isOutlined || box.isEmpty())
        return;
    painter.setPen(QPen(style.textOn(ink), 0.5, Qt::SolidLine, Qt::FlatCap));
    if (hatching != 2)
        painter.drawLines(diagonals(box, true));
    if (hatching != 1)
        painter.drawLines(diagonals(box, false));
}

void Pen::dot(QPointF centre, double radius, Ink ink, bool ringed) const
{
    const Ink outline = style.scheme == ChartStyle::Scheme::Greyscale ? Ink().faded(ink.opacity) : Ink();
    QColor rim = style.paper();
    rim.setAlphaF(0.8F * std::min(1.0F, ink.opacity));
    if (ringed || style.scheme == ChartStyle::Scheme::Greyscale)
        painter.setPen(QPen(style.colour(outline), ringed ? 1.4 : 0.4));
    else
        painter.setPen(radius < 2 ? QPen(Qt::NoPen) : QPen(rim, 0.7));
    painter.setBrush(style.colour(ink));
    const int shape = style.pointShape(ink);
    if (shape == 0)
        return painter.drawEllipse(centre, radius, radius);
    const int corners = shape == 2 ? 3 : 4;
    QPolygonF polygon;
    for (int corner = 0; corner < corners; ++corner)
        polygon << centre + QLineF::fromPolar(1.25 * radius, (shape == 1 ? 45 : 90) + 360.0 * corner / corners).p2();
    painter.drawPolygon(polygon);
}

} // namespace cawpe
