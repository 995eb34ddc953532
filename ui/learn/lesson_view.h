#pragma once

#include "ui/learn/lesson_session.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QScrollArea;

namespace cawpe::lessons {

class StepFigures;
class StepText;

/// The open lesson: words on the left, figures on the right.
class LessonView : public QWidget {
public:
    /// A page of the window, with the owner's buttons at either end of its header.
    LessonView(LessonSession& session, QWidget* leading, QWidget* trailing);
    /// Opens the session full screen, in large type, stepped by the arrow keys. It deletes itself on closing.
    static LessonView* lecture(LessonSession& session, QWidget* parent);

private:
    LessonView(LessonSession& session, QWidget* leading, QWidget* trailing, double lectureScale);

    bool isLecture() const { return m_scale > 1; }
    void addKeys();
    void rebuild();
    void refresh();
    void fitText();
    bool focusNextPrevChild(bool next) override;
    void resizeEvent(QResizeEvent* event) override;

    LessonSession& m_session;
    const double m_scale;
    int m_visit = -1;
    QLabel* m_title;
    QLabel* m_question;
    QHBoxLayout* m_steps;
    QHBoxLayout* m_body;
    QWidget* m_side;
    QScrollArea* m_scroll;
    QPushButton* m_back;
    QPushButton* m_next;
    StepText* m_text = nullptr;
    StepFigures* m_figures = nullptr;
    QWidget* m_attention = nullptr;
};

} // namespace cawpe::lessons
