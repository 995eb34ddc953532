#include "ui/study/entry_list.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace cawpe {

EntryList::EntryList(const QString& heading, const std::function<void(QMenu&)>& fillMenu)
    : m_heading(new ElidedLabel({}, "section")), m_rows(column({}, 0))
{
    QPushButton* add = button(tr("+ Add"), {}, "flat");
    add->setAccessibleName(fill(tr("Add to %1"), heading));
    auto* menu = new QMenu(add);
    menu->setToolTipsVisible(true);
    add->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [menu, fillMenu] {
        menu->clear();
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        fillMenu(*menu);
    });
    setHeading(heading);
    setLayout(column({row({{m_heading, 1}, add}), m_rows}, 0));
}

void EntryList::setHeading(const QString& heading)
{
    m_heading->setText(heading.toUpper());
}

void EntryList::setEntries(std::vector<Entry> entries)
{
    if (entries == m_entries)
        return;
    m_entries = std::move(entries);
    while (const std::unique_ptr<QLayoutItem> item{m_rows->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater(); // One of its buttons may be the caller.
    }
    for (int index = 0; index < std::ssize(m_entries); ++index)
        m_rows->addWidget(rowFor(index));
}

QWidget* EntryList::rowFor(int index)
{
    const Entry& entry = m_entries[index];
    auto* text = new ElidedLabel(entry.text);
    text->setToolTip(literalTip(entry.tip));
    QHBoxLayout* line = row({{text, 1}}, 0);
    if (entry.editable)
        line->addWidget(
            iconButton("more", fill(tr("Settings of %1"), entry.text), [this, index] { emit editRequested(index); }));
    line->addWidget(
        iconButton("close", fill(tr("Remove %1"), entry.text), [this, index] { emit removeRequested(index); }));
    return frame(line);
}

} // namespace cawpe
