#include "ui/shell/main_window.h"

#include "core/support/text.h"
#include "ui/shell/menus.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/tab_order.h"
#include "ui/widgets/theme.h"

#include <QButtonGroup>
#include <QCloseEvent>
#include <QDir>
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
    setWindowIcon(icon("cawpe-workbench"));
    setAcceptDrops(true);
    setMenuWidget(topBar());
    setCentralWidget(m_stack);
    connect(&m_session, &Session::changed, this, &MainWindow::refreshTitle);
    connect(&m_document, &Document::changed, this, [this] {
        refreshTitle();
        if (!m_document.problem().text.isEmpty())
            showMode("explore");
    });
    connect(&m_document, &Document::opened, this, [this] { showMode("explore"); });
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
    m_current = nullptr;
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

Mode& MainWindow::showMode(const QString& id)
{
    const int index = int(std::ranges::find(m_specs, id, &ModeSpec::id) - m_specs.begin());
    Mode*& mode = m_modes.at(index);
    if (!mode) {
        mode = m_specs[index].create(m_document);
        mode->widget()->setObjectName(id);
        m_stack->addWidget(mode->widget());
        if (mode->undoStack())
            m_undoGroup.addStack(mode->undoStack());
    }
    m_current = mode;
    m_stack->setCurrentWidget(mode->widget());
    m_modeButtons->button(index)->setChecked(true);
    m_undoGroup.setActiveStack(mode->undoStack());
    refreshTitle();
    return *mode;
}

void MainWindow::open(const QString& path)
{
    const auto owner = std::ranges::find_if(
        m_specs, [&](const ModeSpec& spec) { return QDir::match(spec.filePatterns, QFileInfo(path).fileName()); });
    showMode(owner == m_specs.end() ? "explore" : owner->id).open(path);
}

void MainWindow::askAndOpen()
{
    // The mode in view offers its own files first.
    QStringList filters{dataFileFilter()};
    for (std::size_t i = 0; i < m_specs.size(); ++i) {
        if (!m_specs[i].filePatterns.isEmpty())
            filters.insert(m_modes[i] == m_current ? 0 : filters.size(),
                           fill("%1 (%2)", m_specs[i].title, m_specs[i].filePatterns.join(' ')));
    }
    if (const QString path = askFileToOpen(this, tr("Open"), filters.join(";;")); !path.isEmpty())
        open(path);
}

void MainWindow::refreshTitle()
{
    if (!m_current)
        return;
    QString name = m_current->documentName();
    if (name.isEmpty())
        name = m_modeButtons->checkedButton()->text();
    setWindowTitle(fill(tr("%1[*] – CAWPE Workbench"), name.replace("[*]", "[*][*]")));
    setWindowModified(m_current->isModified());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!std::ranges::all_of(m_modes, [](Mode* mode) { return !mode || mode->mayClose(); }))
        return event->ignore();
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
    open(droppedFile(*event->mimeData()));
    event->acceptProposedAction();
}

} // namespace cawpe
