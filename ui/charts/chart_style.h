#pragma once

#include "core/charts/chart.h"

#include <QColor>
#include <QFont>
#include <QPen>

namespace cawpe {

/// How inks and text look. Sizes are in the chart's own pixels, in which body text is BodyPixels high.
struct ChartStyle {
    enum class Scheme { Light, Dark, Transparent, Greyscale };
    enum class Text { Title, PanelTitle, Body, Small, Tiny };

    static constexpr double BodyPixels = 12;

    Scheme scheme = Scheme::Light;
    QString fontFamily = defaultFontFamily();
    /// There the card carries the title, and grips are drawn on what can be dragged.
    bool isInWindow = false;

    static QString defaultFontFamily();

    QColor paper() const;
    QColor gridColour() const;
    QColor quietText() const;
    QColor colour(Ink ink) const;
    /// The ink as it looks on the paper, opaque.
    QColor flattened(Ink ink) const;
    /// Text that can be read on `ink`.
    QColor textOn(Ink ink) const;
    /// In greyscale, lines differ by their dashes and points by their shapes.
    QPen pen(Ink ink, double width, bool dashed) const;
    int pointShape(Ink ink) const;
    /// Tells bars apart once the greys are used up: 0 for none, or 1 to 3.
    int hatching(Ink ink) const;
    QFont font(Text text) const;

    bool operator==(const ChartStyle&) const = default;
};

} // namespace cawpe
