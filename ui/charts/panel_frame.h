#pragma once

#include "ui/charts/pen.h"
#include "ui/charts/scale.h"

namespace cawpe {

/// Fits a panel into a box: makes room for its title and axes, and draws the names among them.
class PanelFrame {
public:
    PanelFrame(const Pen& pen, const Panel& panel, QRectF box);

    const Plot& plot() const { return m_plot; }
    void paintNames() const;

private:
    double leftMargin();
    double rightMargin(double plotWidth) const;
    double bottomMargin(double plotWidth);
    /// Keeps every second tick, or third, where the plot came out too narrow for their labels.
    void thinTicks();
    /// Tells the log where Qt Charts writes the ticks' labels.
    void noteTicks() const;
    void paintRowNames() const;
    void paintColumnNames() const;
    /// Of the names, when those that are wider than `room` take two lines.
    double widest(const QStringList& names, double room = INFINITY) const;

    const Pen& m_pen;
    const Panel& m_panel;
    QRectF m_box;
    Plot m_plot;
    double m_left = 0;
    double m_bottom = 0;
    double m_rowNameRoom = 0;
    double m_columnNameRoom = 0;
    /// In degrees: column names turn when they do not fit side by side.
    double m_turn = 0;
    bool m_wrapsColumnNames = false;
};

} // namespace cawpe
