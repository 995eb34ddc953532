#pragma once

#include "ui/learn/lesson_session.h"

#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace cawpe {
class ChartCard;
} // namespace cawpe

namespace cawpe::lessons {

class ControlPanel;

/// The figures of one step, with its controls beneath them.
class StepFigures : public QWidget {
public:
    StepFigures(LessonSession& session, double scale);

    void refresh();

private:
    QWidget* buildControls();
    QWidget* moreButton(const std::vector<Control>& controls);
    ControlPanel* panelFor(const std::vector<Control>& controls, int columns);

    LessonSession& m_session;
    QBoxLayout* m_figures;
    std::vector<ChartCard*> m_cards;
    std::vector<ControlPanel*> m_panels;
    /// Usable once the student has predicted.
    std::vector<QWidget*> m_locked;
    QCheckBox* m_ownData;
    QProgressBar* m_progress;
    QStackedWidget* m_controls;
    /// Null unless the step has a slider to play.
    QPushButton* m_play = nullptr;
};

} // namespace cawpe::lessons
