#pragma once

#include "ui/jobs/job_runner.h"

#include <QWidget>

class QLabel;

namespace cawpe {
class Banner;
class ChartView;
} // namespace cawpe

namespace cawpe::lessons {

struct Lesson;

/// The course as a wall of cards, with the sandbox and the way to a teacher's own lesson.
class ContentsView : public QWidget {
    Q_OBJECT
public:
    explicit ContentsView(JobPool& pool);

    /// A lesson is ticked once all of its tasks are done.
    void markDone(const Lesson& lesson, int step, int task);
    Banner* banner() const { return m_banner; }

signals:
    /// An index into course().
    void lessonChosen(int index);
    void sandboxChosen();
    void fileChosen(const QString& path);

private:
    QWidget* card(const QString& id, const QString& title, const QString& text, const std::function<void()>& onClick);
    QWidget* teacherCard();
    void saveExample();
    void showProgress();
    void drawCover(int index);
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    JobRunner m_runner;
    Banner* m_banner;
    /// The lessons', then the sandbox's.
    std::vector<ChartView*> m_covers;
    QMap<QString, QLabel*> m_ticks;
    int m_coversDrawn = 0;
};

} // namespace cawpe::lessons
