#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace cawpe {

class FileStamp;

// Each starts in the folder last used, and gives empty text if the user cancels.

QString askFileToOpen(QWidget* parent, const QString& title, const QString& filter);
QStringList askFilesToOpen(QWidget* parent, const QString& title, const QString& filter);
/// A name typed with no ending that `filter` lists gets that of `suggestedName`.
QString askFileToSave(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter);
/// Where Save writes: the document's own `path`, or what `askName` gives if it has none. If another program has written
/// that file since `stamp`, the user chooses between replacing it and a new name.
QString askWhereToSaveAgain(const QString& path, const FileStamp& stamp, QWidget* parent,
                            const std::function<QString()>& askName);
QString askFolder(QWidget* parent, const QString& title);
/// For many files at once, so that none replaces another. If the chosen folder is not empty, this gives a new one in
/// it, called `name` or so, which does not exist yet.
QString askFolderToFill(QWidget* parent, const QString& title, const QString& name);

enum class UnsavedWork { Save, Discard, Keep };
UnsavedWork askAboutUnsavedWork(QWidget* parent, const QString& question);

/// The filter for every data format that can be read.
QString dataFileFilter();

} // namespace cawpe
