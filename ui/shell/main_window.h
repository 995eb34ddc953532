#pragma once

#include "ui/shell/mode_list.h"

#include <QMainWindow>
#include <QUndoGroup>

class QButtonGroup;
class QStackedWidget;

namespace cawpe {

/// The top bar, and the mode in view below it.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(JobPool& pool);
    ~MainWindow() override;

    Session& session() { return m_session; }
    Document& document() { return m_document; }
    Mode& showMode(const QString& id);
    /// Has only the stack of the mode in view, so that nothing is undone unseen.
    QUndoGroup& undoGroup() { return m_undoGroup; }
    Mode& currentMode() { return *m_current; }
    /// Hands the file to the mode that it is for.
    void open(const QString& path);
    void askAndOpen();

private:
    QWidget* topBar();
    void refreshTitle();
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    Session m_session;
    Document m_document;
    QUndoGroup m_undoGroup;
    std::vector<ModeSpec> m_specs = modeSpecs();
    /// One for each spec, made when it is first shown.
    std::vector<Mode*> m_modes;
    Mode* m_current = nullptr;
    QButtonGroup* m_modeButtons;
    QStackedWidget* m_stack;
};

} // namespace cawpe
