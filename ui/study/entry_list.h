#pragma once

#include <QWidget>

#include <functional>

class QLabel;
class QMenu;
class QVBoxLayout;

namespace cawpe {

/// A heading with a menu that adds to it, over rows that can each be edited or removed.
class EntryList : public QWidget {
    Q_OBJECT
public:
    struct Entry {
        QString text;
        QString tip;
        bool editable = false;

        bool operator==(const Entry&) const = default;
    };

    /// `fillMenu` runs each time that the menu opens.
    EntryList(const QString& heading, const std::function<void(QMenu&)>& fillMenu);

    void setHeading(const QString& heading);
    void setEntries(std::vector<Entry> entries);

signals:
    void editRequested(int index);
    void removeRequested(int index);

private:
    QWidget* rowFor(int index);

    QLabel* m_heading;
    QVBoxLayout* m_rows;
    std::vector<Entry> m_entries;
};

} // namespace cawpe
