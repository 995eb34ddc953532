#include "ui/widgets/file_dialogs.h"

#include "core/io/read_table.h"
#include "core/support/text.h"

#include <QFileDialog>
#include <QSettings>

namespace cawpe {
namespace {

QString ask(QFileDialog& dialog)
{
    dialog.setDirectory(QSettings().value("folder", QDir::currentPath()).toString());
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const QString path = dialog.selectedFiles().value(0);
    QSettings().setValue("folder", QFileInfo(path).absolutePath());
    return path;
}

} // namespace

QString askFileToOpen(QWidget* parent, const QString& title, const QString& filter)
{
    QFileDialog dialog(parent, title, {}, filter + ";;" + tr("All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    return ask(dialog);
}

QString askFileToSave(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter)
{
    QFileDialog dialog(parent, title, {}, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestedName).suffix());
    dialog.selectFile(suggestedName);
    return ask(dialog);
}

QString askFolder(QWidget* parent, const QString& title)
{
    QFileDialog dialog(parent, title);
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
    return ask(dialog);
}

QString dataFileFilter()
{
    return fill(tr("Data and projects (%1 *.cawpe)"), dataFilePatterns());
}

} // namespace cawpe
