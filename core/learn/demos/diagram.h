#pragma once

#include "core/charts/chart.h"

#include <QPointF>

namespace cawpe::lessons {

/// Boxes and the links between them, drawn from a chart's ordinary marks. (0, 0) is the top left and (1, 1) the bottom
/// right.
class Diagram {
public:
    struct Box {
        QPointF centre;
        double width;
        double height;

        QPointF top() const { return centre - QPointF(0, height / 2); }
        QPointF bottom() const { return centre + QPointF(0, height / 2); }
    };

    /// Each line of `text` is centred in the box.
    Box add(const Box& box, const QString& text, Ink ink);
    /// A line with a dot where it arrives.
    void link(QPointF from, QPointF to, Ink ink = {Ink::Muted});
    void write(QPointF at, const QString& text, Ink ink = {Ink::Muted}, Qt::Alignment side = Qt::AlignCenter);
    const Panel& panel() const { return m_panel; }

private:
    Panel m_panel{.x = {.min = 0, .max = 1, .hidden = true}, .y = {.min = 1, .max = 0, .hidden = true}};
};

} // namespace cawpe::lessons
