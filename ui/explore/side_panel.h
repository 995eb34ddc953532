#pragma once

#include "ui/explore/session/document.h"

#include <QFrame>

class QComboBox;
class QLabel;

namespace cawpe {

class AlphaControl;
class GoalControl;
class MemberList;
class ProtocolControl;

/// What is open, and every setting of the experiment.
class SidePanel : public QFrame {
public:
    explicit SidePanel(Document& document);

private:
    void refresh();
    void refreshTarget();

    Document& m_document;
    QLabel* m_name;
    QLabel* m_summary;
    QLabel* m_about;
    QComboBox* m_target;
    GoalControl* m_goal;
    MemberList* m_members;
    AlphaControl* m_alpha;
    ProtocolControl* m_protocol;
};

} // namespace cawpe
