#include "ui/widgets/card.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

namespace cawpe {

Card::Card(const QString& title, QWidget* body)
    : m_title(new ElidedLabel({}, "heading")), m_controls(row({}, 5)), m_header(row({{m_title, 1}, m_controls}, 6))
{
    QWidget* header = frame(m_header, "card-header");
    header->setMinimumHeight(24);
    header->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_column = column({header}, 2, {13, 7, 10, 8});
    withRole(this, "card")->setLayout(m_column);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // Cards share a row by stretch, not by their titles.
    setTitle(title);
    if (body)
        addBody(body);
}

void Card::setTitle(const QString& title)
{
    m_title->setText(title);
    setAccessibleName(title);
}

void Card::addControl(QWidget* control)
{
    m_controls->addWidget(control);
}

void Card::addBody(QWidget* body, int stretch)
{
    m_column->addWidget(body, stretch);
}

void Card::addCornerButton(QWidget* button)
{
    m_header->addWidget(button);
}

} // namespace cawpe
