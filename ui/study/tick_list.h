#pragma once

#include <QListWidget>

namespace cawpe {

/// Names, each with a tick box.
class TickList : public QListWidget {
public:
    explicit TickList(const QString& accessibleName);

    /// Ticks the first `tickedCount`.
    void setNames(const QStringList& names, int tickedCount);
    QStringList ticked() const;
};

} // namespace cawpe
