#include "ui/widgets/recent_files.h"

#include <QFileInfo>
#include <QSettings>

namespace cawpe {

QStringList recentFiles()
{
    return QSettings().value("recent").toStringList();
}

void rememberRecentFile(const QString& path)
{
    constexpr int MostRecentFiles = 10;
    if (path.startsWith(':'))
        return;
    QStringList recent = QStringList{QFileInfo(path).absoluteFilePath()} + recentFiles();
    recent.removeDuplicates();
    QSettings().setValue("recent", recent.mid(0, MostRecentFiles));
}

} // namespace cawpe
