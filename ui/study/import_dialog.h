#pragma once

#include "ui/jobs/job_runner.h"

#include <QDialog>

class QComboBox;

namespace cawpe {

class Banner;
class Document;
class TickList;

/// Opens other tools' prediction files in Explore: one dataset, and the classifiers that have it.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    ImportDialog(Document& document, QString folder, QWidget* parent);

private:
    void showClassifiers();
    void importTicked();
    void showFailure(const std::exception_ptr& failure);

    Document& m_document;
    QString m_folder;
    /// By dataset.
    QMap<QString, QStringList> m_classifiers;
    JobRunner m_runner;
    QComboBox* m_dataset;
    TickList* m_members;
    Banner* m_message;
    QPushButton* m_open;
};

/// Asks for a folder of results, then shows the dialog.
void askAndImportPredictions(Document& document, QWidget* parent);

} // namespace cawpe
