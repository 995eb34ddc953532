#include "ui/study/tick_list.h"

namespace cawpe {

TickList::TickList(const QString& accessibleName)
{
    setAccessibleName(accessibleName);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSpacing(2);
}

void TickList::setNames(const QStringList& names, int tickedCount)
{
    clear();
    for (const QString& name : names) {
        auto* entry = new QListWidgetItem(name);
        entry->setCheckState(count() < tickedCount ? Qt::Checked : Qt::Unchecked);
        addItem(entry);
    }
}

QStringList TickList::ticked() const
{
    QStringList names;
    for (int i = 0; i < count(); ++i) {
        if (item(i)->checkState() == Qt::Checked)
            names << item(i)->text();
    }
    return names;
}

} // namespace cawpe
