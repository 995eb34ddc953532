#pragma once

#include <QBoxLayout>
#include <QWidget>

class QScrollArea;

namespace cawpe {

/// The gap between cards, and around them.
inline constexpr int CardGap = 10;

struct Stretch {};
struct Space {
    int pixels;
};

/// One thing in a row or column, so that code has the shape of the screen: column({title, row({a, Stretch(), b}),
/// {table, 1}}).
class Item {
public:
    Item(QWidget* widget, int stretch = 0) : m_widget(widget), m_stretch(stretch) {}
    Item(QLayout* layout, int stretch = 0) : m_layout(layout), m_stretch(stretch) {}
    Item(Stretch) : m_stretch(1) {}
    Item(Space space) : m_space(space.pixels) {}

    void addTo(QBoxLayout& box) const;

private:
    QWidget* m_widget = nullptr;
    QLayout* m_layout = nullptr;
    int m_stretch = 0;
    int m_space = 0;
};

QHBoxLayout* row(std::initializer_list<Item> items, int spacing = 8, QMargins margins = {});
QVBoxLayout* column(std::initializer_list<Item> items, int spacing = 8, QMargins margins = {});
/// A widget around a layout, with a role of resources/theme/workbench.qss: "card", "side", "status-bar".
QWidget* frame(QLayout* layout, const char* role = "");
/// Scrolls up and down when the content does not fit.
QScrollArea* scrolling(QWidget* content);

/// Gives a widget one of the style sheet's roles.
template <typename Widget>
Widget* withRole(Widget* widget, const char* role)
{
    widget->setProperty("role", role);
    return widget;
}

} // namespace cawpe
