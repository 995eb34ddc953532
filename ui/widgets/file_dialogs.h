#pragma once

#include <QString>

class QWidget;

namespace cawpe {

// Each starts in the folder last used, and gives empty text if the user cancels.

QString askFileToOpen(QWidget* parent, const QString& title, const QString& filter);
/// A name typed with no ending gets that of `suggestedName`.
QString askFileToSave(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter);
QString askFolder(QWidget* parent, const QString& title);

/// The filter for every data format that can be read.
QString dataFileFilter();

} // namespace cawpe
