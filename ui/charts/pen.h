#pragma once

#include "ui/charts/chart_style.h"

#include <QPainter>

namespace cawpe {

class TextLog;

/// The font in which to draw `text` so that it can be copied out of a PDF whole.
QFont copyableFont(QFont font, const QString& text);

/// A painter with the style's fonts and symbols. Text is never read as markup.
class Pen {
public:
    using Text = ChartStyle::Text;

    Pen(QPainter& painter, const ChartStyle& style, TextLog* log = nullptr) : painter(painter), style(style), log(log)
    {
    }

    QFont fontFor(const QString& text, Text size) const;
    double width(const QString& text, Text size) const;
    double lineHeight(Text size) const;
    QString elided(const QString& text, Text size, double room) const;
    /// The text itself if it fits `room`, or else two lines that are as even as its words allow. They may not fit
    /// either.
    QStringList inTwoLines(const QString& text, Text size, double room) const;
    /// For text that there is no room for.
    void noteLost(const QString& text) const;
    /// For text that was drawn in `box`, here or by Qt Charts.
    void noteWritten(const QString& text, QRectF box, Text size) const;
    /// One line, standing on the `side` of `anchor`. Returns its box.
    QRectF write(const QString& text, QPointF anchor, Qt::Alignment side, Text size, QColor colour) const;
    /// As write(), turned anticlockwise about the anchor.
    void writeTurned(const QString& text, QPointF anchor, double degrees, Qt::Alignment side, Text size,
                     QColor colour) const;
    /// Wraps within the box's width, to `mostLines`. Returns the height used.
    double writeWrapped(const QString& text, QRectF box, int mostLines, Text size, QColor colour,
                        bool centred = false) const;
    QRectF boxOf(const QString& text, QPointF anchor, Qt::Alignment side, Text size) const;
    void dot(QPointF centre, double radius, Ink ink, bool ringed) const;
    /// A bar, or its swatch in the legend. In greyscale it has an outline, and may be hatched.
    void block(const QRectF& box, Ink ink) const;

    QPainter& painter;
    const ChartStyle& style;
    TextLog* log;
};

} // namespace cawpe
