#include "core/io/generated_folder.h"

#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QCryptographicHash>
#include <QDir>

#include <set>

namespace cawpe {
namespace {

/// Lists what was written, in the form of sha256sum.
constexpr auto ListName = ".cawpe-files";
constexpr auto Separator = "  ";

using Lines = std::set<QString>;

QString lineOf(const QString& name, const QByteArray& content)
{
    return QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex() + Separator + name;
}

Lines readList(const QDir& folder)
{
    if (!folder.exists(ListName))
        return {};
    const QStringList lines =
        QString::fromUtf8(readWholeFile(folder.filePath(ListName))).split('\n', Qt::SkipEmptyParts);
    return {lines.begin(), lines.end()};
}

void saveList(const QDir& folder, const Lines& lines)
{
    saveAtomically(folder.filePath(ListName), (QStringList(lines.begin(), lines.end()).join('\n') + '\n').toUtf8());
}

bool isListed(const QDir& folder, const QString& name, const Lines& lines)
{
    const QString path = folder.filePath(name);
    return QDir::isRelativePath(name) && !name.split('/').contains("..") && QFileInfo(path).isFile() &&
           lines.contains(lineOf(name, readWholeFile(path)));
}

/// True for an input, and for a file that is read-only.
bool mustStay(const QString& path)
{
    try {
        checkWritable(path);
        return false;
    } catch (const InputError&) {
        return true;
    }
}

void moveAside(const QDir& folder, const QString& name)
{
    const QString wanted = folder.filePath(fill("%1/%2", ReplacedFolder, name));
    QString target = wanted;
    for (int number = 2; QFileInfo::exists(target); ++number)
        target = fill("%1.%2", wanted, number);
    makeFolder(QFileInfo(target).path());
    if (!QDir().rename(folder.filePath(name), target))
        throw Error(fill(tr("%1 is in the way, and could not be moved to %2."), folder.filePath(name), target));
}

} // namespace

QStringList writeGeneratedFolder(const QString& folder, const QMap<QString, QByteArray>& files)
{
    const QDir place(folder);
    Lines fresh;
    for (const auto& [name, content] : files.asKeyValueRange()) {
        if (QFileInfo(place.filePath(name)).isFile())
            checkWritable(place.filePath(name));
        fresh.insert(lineOf(name, content));
    }
    makeFolder(folder);
    // Until the end both are listed, so that a call that is cut short leaves no file unaccounted for.
    Lines known = readList(place);
    known.insert(fresh.begin(), fresh.end());
    saveList(place, known);

    QStringList moved;
    for (const auto& [name, content] : files.asKeyValueRange()) {
        if (place.exists(name) && !isListed(place, name, known)) {
            moveAside(place, name);
            moved << name;
        }
        makeFolder(QFileInfo(place.filePath(name)).path());
        saveAtomically(place.filePath(name), content);
    }
    for (const QString& line : known) {
        const QString name = line.section(Separator, 1);
        if (!files.contains(name) && !mustStay(place.filePath(name)) && isListed(place, name, known))
            QFile::remove(place.filePath(name));
    }
    saveList(place, fresh);
    return moved;
}

QString movedFilesText(const QString& folder, const QStringList& moved)
{
    return fill(tr("These were in the way, and are now in %1/%2: %3."), folder, ReplacedFolder, listed(moved));
}

} // namespace cawpe
