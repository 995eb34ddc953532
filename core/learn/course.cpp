#include "core/learn/course.h"

#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>
#include <QTextStream>

namespace cawpe::lessons {
namespace {

constexpr qint64 MostBytes = 200'000;

} // namespace

const std::vector<Lesson>& course()
{
    static const std::vector<Lesson> lessons = [] {
        std::vector<Lesson> all;
        for (const QFileInfo& file : QDir(":/lessons").entryInfoList({"*.md"}, QDir::Files, QDir::Name)) {
            all.push_back(readLesson(file.filePath()));
            all.back().id = all.back().id.section('-', 1); // The file's name starts with its place in the course.
        }
        return all;
    }();
    return lessons;
}

Lesson readLesson(const QString& path)
{
    const QFileInfo file(path);
    if (file.exists() && (!file.isFile() || file.size() > MostBytes))
        throw InputError(fill(tr("%1 is not a lesson, which is a Markdown file of at most %2 kB."), file.fileName(),
                              MostBytes / 1000));
    protectInput(path);
    const QString text = QTextStream(readWholeFile(path)).readAll();
    if (text.contains(QChar::ReplacementCharacter))
        throw InputError(fill(tr("%1 is not UTF-8 text. Save it as UTF-8."), file.fileName()));
    Lesson lesson = parseLesson(text, file.fileName(), file.absolutePath());
    lesson.id = file.completeBaseName();
    return lesson;
}

Lesson findLesson(const QString& name)
{
    QStringList ids;
    for (const Lesson& lesson : course()) {
        ids << lesson.id;
        if (lesson.id == name || name.toInt() == ids.size())
            return lesson;
    }
    if (!QFileInfo::exists(name))
        throw InputError(fill(tr("There is no lesson or file \"%1\". The lessons are %2."), name, listed(ids, 20)));
    return readLesson(name);
}

} // namespace cawpe::lessons
