#pragma once

#include "ui/learn/lesson_session.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace cawpe::lessons {

class Prose;

/// The words of one step: its text, its prediction and its things to try.
class StepText : public QWidget {
public:
    /// `oneBeat` shows only what a lecture has reached.
    StepText(LessonSession& session, bool oneBeat);

    void refresh();
    /// What the student should be reading now, for a scroll area to keep in view. It may be null.
    QWidget* focusOfAttention() const;

private:
    struct AnswerRow {
        QPushButton* button;
        Prose* text;
    };
    struct TaskRow {
        QWidget* box;
        QLabel* mark;
        Prose* instruction;
        QPushButton* solve;
        Prose* feedback;
    };

    QWidget* buildPrediction();
    QWidget* buildTask(int task);
    void refreshPrediction();
    QString verdict(const Facts& facts) const;

    LessonSession& m_session;
    const bool m_oneBeat;
    Prose* m_text;
    QWidget* m_prediction = nullptr;
    Prose* m_question = nullptr;
    std::vector<AnswerRow> m_answers;
    QPushButton* m_skip = nullptr;
    Prose* m_verdict = nullptr;
    Prose* m_explanation = nullptr;
    QPushButton* m_return = nullptr;
    std::vector<TaskRow> m_tasks;
};

} // namespace cawpe::lessons
