#include "app/draw/drawing_commands.h"

#include "app/draw/figure_options.h"
#include "core/learn/course.h"
#include "core/learn/handout.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "ui/charts/report_folder.h"

#include <QDir>

#include <climits>

namespace cawpe {
namespace {

void writeLesson(const Arguments& arguments)
{
    const lessons::Lesson lesson = lessons::findLesson(arguments.positionals(1).first());
    const QString folder = arguments.required("out");
    const ExportSettings settings = exportSettingsFrom(arguments);
    const QStringList formats = arguments.has("format") ? arguments.text("format").split(',') : exportFormats();
    const Report handout = lessons::handoutOf(lesson, arguments.integer("seed", 0, 0, INT_MAX));
    exportFigures(handout, folder, formats, settings);
    const QString notes = QDir(folder).filePath(lesson.id + "-notes.md");
    saveAtomically(notes, lessons::notesOf(handout).toUtf8());
    print(fill(tr("Wrote %1 and %2\n"),
               counted(std::ssize(handout.all<Report::Figure>()), tr("%1 figure"), tr("%1 figures")), notes));
}

} // namespace

Command lessonCommand()
{
    const QList<QCommandLineOption> options{
        {"out", tr("Where to write the figures, their data and the notes."), "FOLDER"},
        {"format", tr("The default is png,svg,pdf,csv."), "LIST"},
        {"seed", tr("Another seed gives another random draw."), "N"}};
    return {"lesson", "ID|NUMBER|FILE.md", tr("Draw a lesson's figures, with their data."), options + figureOptions(),
            writeLesson};
}

} // namespace cawpe
