#include "ui/learn/learn_mode.h"

#include "core/learn/course.h"
#include "ui/explore/project_saving.h"
#include "ui/explore/session/document.h"
#include "ui/learn/contents_view.h"
#include "ui/learn/lesson_export.h"
#include "ui/learn/lesson_view.h"
#include "ui/learn/sandbox_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/recent_files.h"
#include "ui/widgets/theme.h"

#include <QFileSystemWatcher>
#include <QPushButton>

namespace cawpe::lessons {
namespace {

constexpr int MostMissedGoalsShown = 3;

} // namespace

LearnMode::LearnMode(Document& document)
    : m_document(document), m_session(document.session().pool()), m_reader(document.session().pool()),
      m_watcher(new QFileSystemWatcher(this)), m_contents(new ContentsView(document.session().pool())),
      m_banner(new Banner), m_sandbox(new SandboxView(document, contentsButton()))
{
    QPushButton* lecture = button(tr("Lecture"), [this] {
        endLecture();
        m_lecture = LessonView::lecture(m_session, this);
    });
    lecture->setObjectName("start-lecture");
    lecture->setShortcut(Qt::Key_F11);
    lecture->setToolTip(tr("Full screen, in large type. The arrow keys step through it. (F11)"));
    QPushButton* exports = exportButton(m_session, document.session().pool(), [this](const QString& cause) {
        m_banner->setMessage(Banner::Tone::Problem, cause);
    });
    m_lessonPage =
        frame(column({m_banner, {new LessonView(m_session, contentsButton(), frame(row({exports, lecture}))), 1}}, 0));
    for (QWidget* page : std::initializer_list<QWidget*>{m_contents, m_lessonPage, m_sandbox})
        addWidget(page);

    const auto offerData = [this, &explore = document.session()] {
        m_session.offerData(explore.spec().isImported() ? nullptr : explore.prepared().dataset);
    };
    offerData();
    connect(&document.session(), &Session::changed, this, offerData);
    connect(m_contents, &ContentsView::lessonChosen, this, &LearnMode::openLesson);
    connect(m_contents, &ContentsView::fileChosen, this, &LearnMode::open);
    connect(m_contents, &ContentsView::sandboxChosen, this, [this] { setCurrentWidget(m_sandbox); });
    connect(&m_session, &LessonSession::finished, this, &LearnMode::finish);
    connect(&m_session, &LessonSession::taskDone, this, [this](int task) {
        if (m_lessonIndex >= 0)
            m_contents->markDone(m_session.lesson(), m_session.stepIndex(), task);
    });
    connect(m_watcher, &QFileSystemWatcher::fileChanged, this, [this](const QString& path) {
        // An editor may replace the file in several steps.
        QTimer::singleShot(150, this, [this, path] {
            if (m_session.isOpen() ? m_lessonIndex < 0
                                   : !m_contents->banner()->text().isEmpty() && currentWidget() == m_contents)
                readFile(path, m_session.isOpen() ? m_session.stepIndex() : 0);
        });
    });
}

void LearnMode::save(bool askName)
{
    if (currentWidget() == m_sandbox)
        m_sandbox->save();
    else
        askAndSaveProject(m_document, this, askName);
}

bool LearnMode::mayClose()
{
    if (!m_sandbox->hasUnsavedWork())
        return true;
    const UnsavedWork answer = askAboutUnsavedWork(this, tr("Save the sandbox first?"));
    return answer == UnsavedWork::Discard || (answer == UnsavedWork::Save && m_sandbox->save());
}

QWidget* LearnMode::contentsButton()
{
    QPushButton* back = button(
        tr("All lessons"), [this] { showContents(); }, "flat");
    back->setIcon(icon("left"));
    return back;
}

void LearnMode::endLecture()
{
    if (m_lecture)
        m_lecture->close();
}

void LearnMode::showContents()
{
    endLecture();
    stopWatching();
    setCurrentWidget(m_contents);
    m_session.close();
}

void LearnMode::openLesson(int index)
{
    stopWatching();
    m_lessonIndex = index;
    m_session.open(course()[index]);
    setCurrentWidget(m_lessonPage);
}

void LearnMode::open(const QString& path)
{
    showContents();
    m_lessonIndex = -1;
    if (path.endsWith(".sandbox", Qt::CaseInsensitive))
        openSandbox(path);
    else
        readFile(path, 0);
}

void LearnMode::openSandbox(const QString& path)
{
    try {
        m_sandbox->load(Sandbox::read(path), path);
        rememberRecentFile(path);
        setCurrentWidget(m_sandbox);
    } catch (const Error& error) {
        m_contents->banner()->setMessage(Banner::Tone::Problem, error.message());
    }
}

void LearnMode::finish()
{
    if (m_lessonIndex >= 0 && m_lessonIndex + 1 < std::ssize(course()))
        openLesson(m_lessonIndex + 1);
    else
        showContents();
}

void LearnMode::readFile(const QString& path, int step)
{
    m_watcher->addPath(path);
    m_reader.start(
        Priority::Interactive, [path](const Progress&) { return readLesson(path); },
        [this, path, step](Lesson lesson) {
            rememberRecentFile(path);
            m_banner->setMessage({}, {});
            m_contents->banner()->setMessage({}, {});
            m_session.open(std::move(lesson), step);
            setCurrentWidget(m_lessonPage);
            checkSolutions();
        },
        [this, path](const std::exception_ptr& failure) {
            if (m_session.isOpen())
                return m_banner->setMessage(Banner::Tone::Problem, describe(failure));
            m_contents->banner()->setMessage(Banner::Tone::Problem, describe(failure),
                                             {{tr("Try again"), [this, path] { open(path); }}});
        });
}

void LearnMode::checkSolutions()
{
    m_reader.start(
        Priority::Analysis,
        [lesson = m_session.lesson()](const Progress& progress) {
            return missedGoals(lesson, 0, progress.stopToken());
        },
        [this](const QStringList& missed) {
            m_banner->setMessage(Banner::Tone::Warning, missed.mid(0, MostMissedGoalsShown).join('\n'));
        },
        [this](const std::exception_ptr& failure) { m_banner->setMessage(Banner::Tone::Problem, describe(failure)); });
}

void LearnMode::stopWatching()
{
    m_reader.cancel();
    m_banner->setMessage({}, {});
    m_contents->banner()->setMessage({}, {});
    for (const QString& path : m_watcher->files())
        m_watcher->removePath(path);
}

} // namespace cawpe::lessons
