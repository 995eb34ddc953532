#include "ui/study/import_dialog.h"

#include "core/study/imported.h"
#include "core/support/text.h"
#include "ui/explore/session/document.h"
#include "ui/study/tick_list.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QPushButton>

namespace cawpe {
namespace {

QMap<QString, QStringList> classifiersByDataset(const QString& folder)
{
    QMap<QString, QStringList> classifiers;
    for (const QString& classifier : classifiersIn(folder)) {
        for (const QString& dataset : datasetsIn(folder + '/' + classifier))
            classifiers[dataset] << classifier;
    }
    if (classifiers.isEmpty())
        throw InputError(fill(tr("%1 holds no CLASSIFIER/Predictions/DATASET. Choose the folder that has a folder for "
                                 "each classifier."),
                              folder));
    return classifiers;
}

} // namespace

ImportDialog::ImportDialog(Document& document, QString folder, QWidget* parent)
    : QDialog(parent), m_document(document), m_folder(std::move(folder)), m_runner(document.session().pool()),
      m_dataset(comboBox(tr("Dataset"), {}, [this](int) { showClassifiers(); })),
      m_members(new TickList(tr("Members"))), m_message(new Banner),
      m_open(button(
          tr("Open"), [this] { importTicked(); }, "primary"))
{
    setWindowTitle(tr("Open other tools' predictions"));
    m_open->setDefault(true);
    m_open->setEnabled(false);
    setLayout(column({label(tr("DATASET"), "section"),
                      m_dataset,
                      label(tr("MEMBERS"), "section"),
                      {m_members, 1},
                      m_message,
                      row({Stretch(), button(tr("Cancel"), [this] { reject(); }), m_open})},
                     8, {18, 18, 18, 14}));
    resize(420, 400);
    m_runner.start(
        Priority::Interactive, [folder = m_folder](const Progress&) { return classifiersByDataset(folder); },
        [this](QMap<QString, QStringList> classifiers) {
            m_classifiers = std::move(classifiers);
            setItems(m_dataset, m_classifiers.keys(), 0);
            showClassifiers();
        },
        [this](const std::exception_ptr& failure) { showFailure(failure); });
}

void ImportDialog::showClassifiers()
{
    m_runner.cancel();
    m_message->setMessage(Banner::Tone::Info, {});
    const QStringList names = m_classifiers[m_dataset->currentText()];
    m_members->setNames(names, int(names.size()));
    m_open->setEnabled(true);
}

void ImportDialog::importTicked()
{
    m_message->setMessage(Banner::Tone::Info, tr("Reading the files…"));
    m_runner.start(
        Priority::Interactive,
        [folder = m_folder, dataset = m_dataset->currentText(), members = m_members->ticked()](
            const Progress& progress) { return importPredictions(folder, dataset, members, progress.stopToken()); },
        [this](const Imported& imported) {
            const auto proceed = [this, set = imported.set] {
                accept();
                m_document.openPredictions(set);
            };
            if (imported.warnings.isEmpty())
                return proceed();
            m_message->setMessage(Banner::Tone::Warning, imported.warnings.join(' '), {{tr("Go on"), proceed}});
        },
        [this](const std::exception_ptr& failure) { showFailure(failure); });
}

void ImportDialog::showFailure(const std::exception_ptr& failure)
{
    m_message->setMessage(Banner::Tone::Problem, describe(failure));
}

void askAndImportPredictions(Document& document, QWidget* parent)
{
    const QString folder = askFolder(parent, tr("Choose the folder that has a folder for each classifier"));
    if (!folder.isEmpty())
        ImportDialog(document, folder, parent).exec();
}

} // namespace cawpe
