#include "ui/widgets/layout.h"

#include <QScrollArea>

namespace cawpe {
namespace {

template <typename Box>
Box* filled(std::initializer_list<Item> items, int spacing, QMargins margins)
{
    auto* box = new Box;
    box->setSpacing(spacing);
    box->setContentsMargins(margins);
    for (const Item& item : items)
        item.addTo(*box);
    return box;
}

} // namespace

void Item::addTo(QBoxLayout& box) const
{
    if (m_widget)
        box.addWidget(m_widget, m_stretch);
    else if (m_layout)
        box.addLayout(m_layout, m_stretch);
    else if (m_stretch > 0)
        box.addStretch(m_stretch);
    else
        box.addSpacing(m_space);
}

QHBoxLayout* row(std::initializer_list<Item> items, int spacing, QMargins margins)
{
    return filled<QHBoxLayout>(items, spacing, margins);
}

QVBoxLayout* column(std::initializer_list<Item> items, int spacing, QMargins margins)
{
    return filled<QVBoxLayout>(items, spacing, margins);
}

QWidget* frame(QLayout* layout, const char* role)
{
    auto* widget = withRole(new QFrame, role);
    widget->setLayout(layout);
    return widget;
}

QScrollArea* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

} // namespace cawpe
