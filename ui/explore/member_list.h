#pragma once

#include "ui/explore/session/session.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QVBoxLayout;

namespace cawpe {

/// The side panel's members: the preset, a row for each member, and the menu that adds one.
class MemberList : public QWidget {
public:
    explicit MemberList(Session& session);
    void refresh();

private:
    struct Row {
        QWidget* box;
        QCheckBox* tick;
        QLabel* state;
        QWidget* more;
    };

    void addRow();
    void choosePreset(int index);
    void editMember(int index);
    void editMembers(const std::function<void(std::vector<MemberChoice>&)>& edit);
    void changeEvent(QEvent* event) override;

    Session& m_session;
    QComboBox* m_preset;
    QVBoxLayout* m_rowLayout;
    QWidget* m_add;
    QLabel* m_columnName;
    std::vector<Row> m_rows;
    QWidget* m_findBest;
};

} // namespace cawpe
