#include "ui/widgets/tab_order.h"

#include <QLayout>
#include <QScrollArea>

namespace cawpe {
namespace {

void addWidgetsOf(const QLayout& layout, QWidgetList& widgets)
{
    for (int i = 0; i < layout.count(); ++i) {
        if (QWidget* widget = layout.itemAt(i)->widget())
            widgets << widget;
        else if (const QLayout* inner = layout.itemAt(i)->layout())
            addWidgetsOf(*inner, widgets);
    }
}

void addStopsIn(const QWidget& parent, QWidgetList& stops)
{
    QWidgetList children;
    if (const QLayout* layout = parent.layout()) {
        children << layout->menuBar();
        addWidgetsOf(*layout, children);
    }
    for (QWidget* child : parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!children.contains(child))
            children << child;
    }
    for (QWidget* child : std::as_const(children)) {
        if (!child || !child->isVisible() || !child->isEnabled() || child->isWindow())
            continue;
        const bool isStop = child->focusPolicy() & Qt::TabFocus;
        if (isStop)
            stops << child;
        if (!isStop || qobject_cast<QScrollArea*>(child))
            addStopsIn(*child, stops);
    }
}

} // namespace

void focusAlongLayouts(QWidget& window, bool forwards)
{
    QWidgetList stops;
    addStopsIn(window, stops);
    if (stops.isEmpty())
        return;
    const QWidget* current = window.focusWidget();
    while (current && !stops.contains(current))
        current = current->parentWidget();
    const qsizetype place = current ? stops.indexOf(current) : forwards ? -1 : 0;
    QWidget* next = stops[(place + (forwards ? 1 : -1) + stops.size()) % stops.size()];
    next->setFocus(forwards ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    for (QWidget* outer = next->parentWidget(); outer; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer))
            area->ensureWidgetVisible(next, 0, 10);
    }
}

} // namespace cawpe
