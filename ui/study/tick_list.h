#pragma once

#include <QListWidget>

namespace cawpe {

/// Names, each with a tick box.
class TickList : public QListWidget {
public:
    explicit TickList(const QString& accessibleName);

    /// Ticks the first `tickedCount`.
    void setNames(const QStringList& names, int tickedCount);
    /// Leaves the list alone if it has these names. Otherwise those that were ticked stay so, or else `usual` are.
    void offer(const QStringList& names, const QStringList& usual);
    QStringList ticked() const;
};

} // namespace cawpe
