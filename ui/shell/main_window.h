#pragma once

#include "ui/shell/mode_list.h"

#include <QMainWindow>
#include <QUndoGroup>

class QButtonGroup;
class QStackedWidget;

namespace cawpe {

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(JobPool& pool);
    ~MainWindow() override;

    Session& session() { return m_session; }
    Document& document() { return m_document; }
    void showMode(const QString& id);
    /// Has a stack only while Explore is in view, so that nothing is undone unseen.
    QUndoGroup& undoGroup() { return m_undoGroup; }
    /// Saves the study in Study, and otherwise the project.
    void save(bool askName);
    void askAndOpen();

private:
    QWidget* topBar();
    /// Asks for a name if there is none or `askName` is set. `then` runs once the file is written.
    void saveProject(bool askName, const std::function<void()>& then = {});
    void confirmDiscard(const std::function<void()>& proceed);
    void refreshTitle();
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    Session m_session;
    Document m_document;
    QUndoGroup m_undoGroup;
    std::vector<ModeSpec> m_specs = modeSpecs();
    std::vector<QWidget*> m_modes;
    QButtonGroup* m_modeButtons;
    QStackedWidget* m_stack;
    bool m_mayClose = false;
};

} // namespace cawpe
