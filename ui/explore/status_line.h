#pragma once

#include "ui/explore/session/document.h"

#include <QFrame>

class QLabel;
class QProgressBar;
class QPushButton;

namespace cawpe {

/// Progress, time left and Stop, and what is selected.
class StatusLine : public QFrame {
public:
    explicit StatusLine(Document& document);

private:
    void refresh();
    void showActivity();
    QString restingText() const;

    Document& m_document;
    QTimer m_timer;
    QLabel* m_text;
    QProgressBar* m_progress;
    QPushButton* m_stop;
    QPushButton* m_resume;
    QLabel* m_selection;
    QPushButton* m_clearSelection;
};

} // namespace cawpe
