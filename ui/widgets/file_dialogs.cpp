#include "ui/widgets/file_dialogs.h"

#include "core/io/read_table.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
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

QStringList askFilesToOpen(QWidget* parent, const QString& title, const QString& filter)
{
    QFileDialog dialog(parent, title, {}, filter + ";;" + tr("All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFiles);
    return ask(dialog).isEmpty() ? QStringList() : dialog.selectedFiles();
}

QString askFileToSave(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter)
{
    QFileDialog dialog(parent, title, {}, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestedName).suffix());
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&dialog](const QString& chosen) {
        static const QRegularExpression firstEnding(R"(\*\.(\w+))");
        dialog.setDefaultSuffix(firstEnding.match(chosen).captured(1));
    });
    dialog.selectFile(suggestedName);
    QString path = ask(dialog);
    // Qt takes the ".2" of "iris v1.2" for an ending.
    if (path.isEmpty() || QDir::match(filter.split(QRegularExpression("[ ();]")), QFileInfo(path).fileName()))
        return path;
    path += '.' + dialog.defaultSuffix();
    return QFile::exists(path) ? askFileToSave(parent, title, QFileInfo(path).fileName(), filter) : path;
}

QString askWhereToSaveAgain(const QString& path, const FileStamp& stamp, QWidget* parent,
                            const std::function<QString()>& askName)
{
    if (path.isEmpty())
        return askName();
    if (!stamp.isOutdatedAt(path))
        return path;
    QMessageBox box(QMessageBox::NoIcon, tr("The file has changed"),
                    fill(tr("Another window or program has written %1 since it was opened or saved here. Replacing it "
                            "loses what was written."),
                         QFileInfo(path).fileName()),
                    QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    QPushButton* rename = box.addButton(tr("Save &as…"), QMessageBox::AcceptRole);
    const QPushButton* replace = box.addButton(tr("&Replace it"), QMessageBox::DestructiveRole);
    box.setDefaultButton(rename);
    box.exec();
    if (box.clickedButton() == rename)
        return askName();
    return box.clickedButton() == replace ? path : QString();
}

QString askFolder(QWidget* parent, const QString& title)
{
    QFileDialog dialog(parent, title);
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
    return ask(dialog);
}

QString askFolderToFill(QWidget* parent, const QString& title, const QString& name)
{
    QString chosen = askFolder(parent, title);
    const QDir folder(chosen);
    if (chosen.isEmpty() || folder.isEmpty())
        return chosen;
    QString unused = name;
    for (int number = 2; folder.exists(unused); ++number)
        unused = fill("%1-%2", name, number);
    return folder.filePath(unused);
}

UnsavedWork askAboutUnsavedWork(QWidget* parent, const QString& question)
{
    QMessageBox box(QMessageBox::NoIcon, tr("Unsaved work"), question,
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Discard)->setText(tr("Do&n't save"));
    const int answer = box.exec();
    return answer == QMessageBox::Save      ? UnsavedWork::Save
           : answer == QMessageBox::Discard ? UnsavedWork::Discard
                                            : UnsavedWork::Keep;
}

QString dataFileFilter()
{
    return fill(tr("Data and projects (%1 *.cawpe)"), dataFilePatterns());
}

} // namespace cawpe
