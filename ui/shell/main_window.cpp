#include "ui/shell/main_window.h"

#include "core/support/text.h"
#include "ui/shell/menus.h"
#include "ui/shell/tab_order.h"
#include "ui/study/study_mode.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/theme.h"

#include <QButtonGroup>
#include <QCloseEvent>
#include <QCoreApplication>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace cawpe {
namespace {

QString droppedFile(const QMimeData& data)
{
    return data.urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow(JobPool& pool)
    : m_session(pool), m_document(m_session), m_modes(m_specs.size()), m_modeButtons(new QButtonGroup(this)),
      m_stack(new QStackedWidget)
{
    m_undoGroup.addStack(&m_session.undoStack());
    setWindowIcon(icon("cawpe-workbench"));
    setAcceptDrops(true);
    setMenuWidget(topBar());
    setCentralWidget(m_stack);
    m_document.confirmDiscard = [this](const std::function<void()>& proceed) { confirmDiscard(proceed); };
    connect(&m_session, &Session::changed, this, &MainWindow::refreshTitle);
    connect(&m_document, &Document::changed, this, [this] {
        refreshTitle();
        if (!m_document.problem().text.isEmpty())
            showMode("explore");
    });
    connect(&m_document, &Document::opened, this, [this] { showMode("explore"); });
    connect(&m_document, &Document::studyRequested, this, [this](const QString& path) {
        showMode("study");
        findChild<StudyMode*>()->open(path);
    });
    showMode("explore");
    m_stack->setFocus();
    if (restoreGeometry(QSettings().value("geometry").toByteArray()))
        return;
    resize((screen()->availableSize() * 0.9).boundedTo({1700, 1000}));
    if (screen()->availableSize().height() < 900)
        setWindowState(Qt::WindowMaximized);
}

MainWindow::~MainWindow()
{
    // The pages refer to the Session, which would otherwise go first.
    delete takeCentralWidget();
    delete menuWidget();
}

QWidget* MainWindow::topBar()
{
    QHBoxLayout* modes = row({}, 2);
    for (const ModeSpec& spec : m_specs) {
        QPushButton* mode = button(
            spec.title, [this, id = spec.id] { showMode(id); }, "mode");
        mode->setCheckable(true);
        mode->setShortcut(Qt::CTRL | Qt::Key(Qt::Key_1 + modes->count()));
        m_modeButtons->addButton(mode, modes->count());
        modes->addWidget(mode);
    }
    const Menus menus = createMenus(*this);
    QPushButton* examples = button(tr("Examples"));
    examples->setMenu(menus.examples);
    QPushButton* exports = button(tr("Export"));
    exports->setMenu(menus.exports);
    QLayout* left = row({menus.bar, Stretch()});
    QLayout* right = row({Stretch(), examples, exports,
                          button(
                              tr("Open…"), [this] { askAndOpen(); }, "primary")},
                         6);
    return frame(row({{left, 1}, modes, {right, 1}}, 8, {6, 5, CardGap, 6}), "top-bar");
}

void MainWindow::showMode(const QString& id)
{
    const int index = int(std::ranges::find(m_specs, id, &ModeSpec::id) - m_specs.begin());
    if (!m_modes.at(index))
        m_stack->addWidget(m_modes[index] = m_specs[index].create(m_document));
    m_modes[index]->setObjectName(id);
    m_stack->setCurrentWidget(m_modes[index]);
    m_modeButtons->button(index)->setChecked(true);
    m_undoGroup.setActiveStack(id == "explore" ? &m_session.undoStack() : nullptr);
    refreshTitle();
}

void MainWindow::askAndOpen()
{
    if (const QString path = askFileToOpen(this, tr("Open data or a project"), dataFileFilter()); !path.isEmpty())
        m_document.open(path);
}

void MainWindow::save(bool askName)
{
    if (auto* study = qobject_cast<StudyMode*>(m_stack->currentWidget()))
        study->save(askName);
    else
        saveProject(askName);
}

void MainWindow::saveProject(bool askName, const std::function<void()>& then)
{
    if (!m_session.spec().source.table)
        return m_document.report(
            {tr("There is no data to save. Predictions that other tools made stay in their own files.")});
    QString path = m_document.projectPath();
    if (askName || path.isEmpty())
        path = askFileToSave(this, tr("Save the project"), QFileInfo(m_document.name()).completeBaseName() + ".cawpe",
                             tr("Projects (*.cawpe)"));
    if (!path.isEmpty())
        m_document.save(path, then);
}

void MainWindow::confirmDiscard(const std::function<void()>& proceed)
{
    if (!m_document.isModified())
        return proceed();
    const UnsavedWork answer =
        askAboutUnsavedWork(this, fill(tr("Save the work on %1 as a project first?"), m_document.name()));
    if (answer == UnsavedWork::Save)
        saveProject(false, proceed);
    else if (answer == UnsavedWork::Discard)
        proceed();
}

void MainWindow::refreshTitle()
{
    const bool showsDocument = m_modeButtons->checkedId() == 0;
    const QString name =
        (showsDocument ? m_document.name() : m_modeButtons->checkedButton()->text()).replace("[*]", "[*][*]");
    setWindowTitle(name.isEmpty() ? tr("CAWPE Workbench[*]") : fill(tr("%1[*] – CAWPE Workbench"), name));
    setWindowModified(showsDocument && m_document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->ignore();
    if (m_document.isSaving())
        return QTimer::singleShot(50, this, &QWidget::close);
    if (!std::exchange(m_mayClose, false) && m_document.isModified()) {
        return confirmDiscard([this] {
            m_mayClose = true;
            QTimer::singleShot(0, this, &QWidget::close);
        });
    }
    for (QWidget* mode : m_modes) {
        QCloseEvent question;
        if (mode && QCoreApplication::sendEvent(mode, &question) && !question.isAccepted())
            return;
    }
    QSettings().setValue("geometry", saveGeometry());
    m_session.stop();
    event->accept();
}

bool MainWindow::focusNextPrevChild(bool next)
{
    focusAlongLayouts(*this, next);
    return true;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFile(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_document.open(droppedFile(*event->mimeData()));
    event->acceptProposedAction();
}

} // namespace cawpe
