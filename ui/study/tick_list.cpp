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

void TickList::offer(const QStringList& names, const QStringList& usual)
{
    QStringList present;
    for (int i = 0; i < count(); ++i)
        present << item(i)->text();
    if (present == names)
        return;
    QStringList kept = ticked();
    kept.removeIf([&](const QString& name) { return !names.contains(name); });
    const QSignalBlocker quiet(this);
    setNames(names, 0);
    for (const QString& name : kept.isEmpty() ? usual : kept)
        item(int(names.indexOf(name)))->setCheckState(Qt::Checked);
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
