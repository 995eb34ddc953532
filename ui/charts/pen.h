#pragma once

#include "ui/charts/chart_style.h"

#include <QPainter>

namespace cawpe {

/// The font in which to draw `text` so that it can be copied out of a PDF whole.
QFont copyableFont(QFont font, const QString& text, const QPainter& painter);

/// A painter with the style's fonts and symbols. Text is never read as markup.
class Pen {
public:
    using Text = ChartStyle::Text;

    Pen(QPainter& painter, const ChartStyle& style) : painter(painter), style(style) {}

    double width(const QString& text, Text size) const;
    double lineHeight(Text size) const;
    QString elided(const QString& text, Text size, double room) const;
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

    QPainter& painter;
    const ChartStyle& style;
};

} // namespace cawpe
