#pragma once

#include "ui/learn/lesson_session.h"
#include "ui/shell/mode.h"

#include <QPointer>
#include <QStackedWidget>

class QFileSystemWatcher;

namespace cawpe {
class Banner;
class Document;
} // namespace cawpe

namespace cawpe::lessons {

class ContentsView;
class SandboxView;

/// The Learn mode: the contents, one lesson or the sandbox.
class LearnMode : public QStackedWidget, public Mode {
public:
    explicit LearnMode(Document& document);

    LessonSession& session() { return m_session; }
    /// An index into course().
    void openLesson(int index);
    /// Opens a sandbox, or a teacher's lesson. That opens again whenever its file is saved.
    void open(const QString& path) override;
    QWidget* widget() override { return this; }
    /// Saves the sandbox if it is on show. Lessons have nothing to save, so otherwise it saves Explore's project.
    void save(bool askName) override;
    bool mayClose() override;

private:
    QWidget* contentsButton();
    void showContents();
    void finish();
    void openSandbox(const QString& path);
    void readFile(const QString& path, int step);
    void checkSolutions();
    void stopWatching();
    void endLecture();

    Document& m_document;
    LessonSession m_session;
    JobRunner m_reader;
    QFileSystemWatcher* m_watcher;
    ContentsView* m_contents;
    /// For a fault in a lesson that is being edited.
    Banner* m_banner;
    QWidget* m_lessonPage;
    SandboxView* m_sandbox;
    /// -1 for a teacher's lesson.
    int m_lessonIndex = -1;
    /// At most one, so that none is left showing a lesson that has been closed.
    QPointer<QWidget> m_lecture;
};

} // namespace cawpe::lessons
