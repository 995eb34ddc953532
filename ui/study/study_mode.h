#pragma once

#include "ui/shell/mode.h"
#include "ui/study/study_session.h"

#include <QWidget>

class QLabel;
class QMenu;
class QProgressBar;
class QPushButton;

namespace cawpe {

class Banner;
class Document;

/// The study's editor beside its progress and its analysis.
class StudyMode : public QWidget, public Mode {
    Q_OBJECT
public:
    explicit StudyMode(Document& document);
    ~StudyMode() override;

    StudySession& session() { return m_session; }
    /// Asks first if the open study has unsaved changes.
    void open(const QString& path) override;
    QWidget* widget() override { return this; }
    void save(bool askName) override { askAndSave(askName); }
    bool mayClose() override { return mayDiscard(); }

private:
    /// False if the user cancels or the file cannot be written.
    bool askAndSave(bool askName);
    QWidget* sidePanel();
    QMenu* studiesMenu();
    QLayout* pages();
    QWidget* statusLine();
    void refresh();
    void showProblem();
    bool mayDiscard();
    void explore(const QString& dataset);
    void exportReport();

    Document& m_document;
    StudySession m_session;
    JobRunner m_importer{m_session.pool()};
    QLabel* m_title;
    QLabel* m_status;
    Banner* m_problem;
    Banner* m_notes;
    QStringList m_dismissedNotes;
    QProgressBar* m_progress;
    QPushButton* m_run;
    QPushButton* m_save;
    QPushButton* m_refresh;
    QPushButton* m_report;
};

} // namespace cawpe
