#include "core/project/project_glance.h"

#include "core/io/zip.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>

namespace cawpe {

bool isProjectFile(const QString& path)
try {
    if (path.endsWith(".cawpe", Qt::CaseInsensitive))
        return true;
    QFile file(path);
    // A look into a pipe would use up its first bytes.
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.peek(2) == "PK" &&
           zipContents(file).contains(ProjectJsonPart);
} catch (const InputError&) {
    return false;
}

QString datasetNameInProject(const QString& path)
try {
    QFile file(path);
    if (path.isEmpty() || !file.open(QIODevice::ReadOnly))
        return {};
    const QJsonDocument json = QJsonDocument::fromJson(ZipEntry(file, ProjectJsonPart, {}).readAll());
    return json["source"]["table"]["name"].toString();
} catch (const InputError&) {
    return {};
}

} // namespace cawpe
