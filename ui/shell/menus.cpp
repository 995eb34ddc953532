#include "ui/shell/menus.h"

#include "core/data/examples.h"
#include "core/support/text.h"
#include "ui/explore/export_menu.h"
#include "ui/shell/help_window.h"
#include "ui/shell/main_window.h"
#include "ui/study/import_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recent_files.h"
#include "ui/widgets/theme.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>
#include <QSettings>

namespace cawpe {
namespace {

Theme rememberedTheme()
{
    return Theme(std::clamp(QSettings().value("theme").toInt(), 0, 2));
}

void fillRecent(QMenu* menu, MainWindow& window)
{
    menu->clear();
    for (const QString& path : recentFiles())
        menu->addAction(literalCaption(path), &window, [&window, path] { window.open(path); });
    if (menu->isEmpty())
        menu->addAction(tr("None yet"))->setEnabled(false);
}

void fillExamples(QMenu* menu, Document& document)
{
    menu->setToolTipsVisible(true);
    for (const Example& example : examples()) {
        // What follows the tab stands in the column of the shortcuts.
        menu->addAction(literalCaption(example.name + '\t' + example.shows), &document,
                        [&document, path = example.path()] { document.open(path); })
            ->setToolTip(literalTip(example.credit));
    }
}

Menus addFileMenu(QMenuBar* bar, MainWindow& window)
{
    Document& document = window.document();
    QMenu* file = bar->addMenu(tr("&File"));
    file->addAction(tr("&Open…"), QKeySequence::Open, &window, [&window] { window.askAndOpen(); });
    QMenu* recent = file->addMenu(tr("Open &recent"));
    recent->setObjectName("recent");
    QObject::connect(recent, &QMenu::aboutToShow, &window, [recent, &window] { fillRecent(recent, window); });
    QMenu* examples = file->addMenu(tr("Open an e&xample"));
    fillExamples(examples, document);
    file->addAction(tr("Open other &tools' predictions…"), &window,
                    [&window] { askAndImportPredictions(window.document(), &window); });
    file->addSeparator();
    file->addAction(tr("&Save"), QKeySequence::Save, &window, [&window] { window.currentMode().save(false); });
    file->addAction(tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &window,
                    [&window] { window.currentMode().save(true); });
    auto* exports = new ExportMenu(document, &window);
    file->addMenu(exports);
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);
    return {bar, examples, exports};
}

void addEditMenu(QMenu* edit, MainWindow& window)
{
    QAction* undo = window.undoGroup().createUndoAction(edit, tr("&Undo"));
    QAction* redo = window.undoGroup().createRedoAction(edit, tr("&Redo"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    edit->addActions({undo, redo});
    edit->addSeparator();
    edit->addAction(tr("&Paste cells as data"), QKeySequence::Paste, &window,
                    [&window] { window.document().paste(QGuiApplication::clipboard()->text()); });
}

void addViewMenu(QMenu* view)
{
    auto* themes = new QActionGroup(view);
    for (const auto& [theme, caption] : {std::pair{Theme::System, tr("Theme of the &system")},
                                         {Theme::Light, tr("&Light theme")},
                                         {Theme::Dark, tr("&Dark theme")}}) {
        QAction* action = view->addAction(caption, view, [theme = theme] {
            QSettings().setValue("theme", int(theme));
            applyTheme(theme);
        });
        action->setCheckable(true);
        action->setChecked(theme == rememberedTheme());
        themes->addAction(action);
    }
}

void addHelpMenu(QMenu* help, MainWindow& window)
{
    help->addAction(tr("&Manual"), QKeySequence::HelpContents, &window, [&window] { showManual(&window); });
    help->addAction(tr("&About"), &window, [&window] { showAbout(&window); });
}

} // namespace

Menus createMenus(MainWindow& window)
{
    auto* bar = new QMenuBar;
    bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    const Menus menus = addFileMenu(bar, window);
    addEditMenu(bar->addMenu(tr("&Edit")), window);
    addViewMenu(bar->addMenu(tr("&View")));
    addHelpMenu(bar->addMenu(tr("&Help")), window);
    return menus;
}

void applyRememberedTheme()
{
    applyTheme(rememberedTheme());
}

} // namespace cawpe
