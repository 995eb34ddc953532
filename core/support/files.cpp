#include "core/support/files.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <QDir>
#include <QSaveFile>

namespace cawpe {

void saveAtomically(const QString& path, const std::function<void(QIODevice&)>& write)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
        // In Qt 6.4, commit() overlooks a failure to write the last buffer.
        if (file.flush() && file.commit())
            return;
    }
    throw Error(fill(tr("%1 could not be written: %2"), path, file.errorString()));
}

void saveAtomically(const QString& path, const QByteArray& content)
{
    saveAtomically(path, [&](QIODevice& device) { device.write(content); });
}

QByteArray readWholeFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(fill(tr("%1 could not be opened: %2"), path, file.errorString()));
    return file.readAll();
}

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        throw Error(fill(tr("The folder %1 could not be created."), path));
}

} // namespace cawpe
