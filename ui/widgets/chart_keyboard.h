#pragma once

#include "ui/charts/cursor_stops.h"
#include "ui/widgets/chart_view.h"

class QKeyEvent;

namespace cawpe {

/// What the keyboard does in a ChartView: a cursor that picks, drags and hides series, and keys that zoom.
class ChartKeyboard {
public:
    ChartKeyboard(ChartView& view, ShownChart& shown) : m_view(view), m_shown(shown) {}

    /// Returns whether it used the event.
    bool handle(const QEvent& event);
    /// The cursor, which first follows its mark to where that was just drawn.
    void paint(QPainter& painter, const ChartStyle& style);

private:
    /// Whether the key is the chart's, and not that of a shortcut of the window.
    bool claims(const QKeyEvent& event) const;
    bool press(const QKeyEvent& event);
    /// `next` gives a stop's index from the present one. If no cursor is shown, the first stop gets it.
    void moveCursor(const std::function<int(const std::vector<CursorStop>&, int)>& next);
    void showTip();
    void pick();
    void drag(QPointF direction);
    void zoom(double factor);
    void pan(QPointF direction);
    /// The cursor's panel, or else the first. -1 if there is none.
    int panel() const;

    ChartView& m_view;
    ShownChart& m_shown;
    /// Whether the user has come here by keyboard. Focus alone may be left over from a widget that was hidden.
    bool m_isActive = false;
    std::optional<CursorStop> m_cursor;
    /// Where a run of drags has reached. A handle that jumps between stops may lag behind it.
    std::optional<QPointF> m_draggedTo;
};

} // namespace cawpe
