#include "app/draw/drawing_commands.h"

#include "app/draw/figure_options.h"
#include "core/learn/course.h"
#include "core/learn/handout.h"
#include "core/learn/lesson_page.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "ui/charts/report_folder.h"
#include "ui/charts/web_page_writer.h"

#include <QDir>

#include <climits>

namespace cawpe {
namespace {

using lessons::Answers;

void writeFigures(const lessons::Lesson& lesson, int seed, const Arguments& arguments)
{
    const QString folder = arguments.text("out");
    const ExportSettings settings = exportSettingsFrom(arguments);
    const QStringList formats = arguments.has("format") ? arguments.text("format").split(',') : exportFormats();
    const Report handout = lessons::handoutOf(lesson, seed, Answers::Shown);
    for (const QString& advice : exportFigures(handout, folder, formats, settings))
        warn(advice);
    const QString notes = QDir(folder).filePath(lesson.id + "-notes.md");
    saveAtomically(notes, lessons::notesOf(handout).toUtf8());
    print(fill(tr("Wrote %1 and %2\n"),
               counted(std::ssize(handout.all<Report::Figure>()), tr("%1 figure"), tr("%1 figures")), notes));
}

void writeLesson(const Arguments& arguments)
{
    const QString name = arguments.positionals(1).first();
    const lessons::Lesson lesson = lessons::findLesson(name);
    const int seed = arguments.integer("seed", 0, 0, INT_MAX);
    if (std::ranges::none_of(QStringList{"out", "page", "handout", "answers"},
                             [&](const QString& option) { return arguments.has(option); }))
        throw InputError(tr("Say what to write, with --out, --page, --handout or --answers."));
    const auto write = [&](const QString& option, const std::function<QByteArray()>& content) {
        if (!arguments.has(option))
            return;
        saveAtomically(arguments.text(option), content());
        print(fill(tr("Wrote %1\n"), arguments.text(option)));
    };
    if (arguments.has("out"))
        writeFigures(lesson, seed, arguments);
    write("page", [&] { return webPageHtml(lessons::webPageOf(lesson, seed)); });
    write("handout", [&] { return reportPdf(lessons::handoutOf(lesson, seed, Answers::Hidden)); });
    write("answers", [&] { return reportPdf(lessons::handoutOf(lesson, seed, Answers::Shown)); });
    for (const QString& missed : lessons::missedGoals(lesson, seed))
        warn(fill("%1: %2", name, missed));
}

} // namespace

Command lessonCommand()
{
    const QList<QCommandLineOption> options{
        {"page", tr("Write the lesson as one web page, with its questions and its main controls."), "FILE.html"},
        {"handout", tr("Write its text, figures, questions and tasks, without the answers."), "FILE.pdf"},
        {"answers", tr("Write the handout with its answers."), "FILE.pdf"},
        {"out", tr("Where to write the figures, their data and the notes."), "FOLDER"},
        {"format", tr("For --out. The default is png,svg,pdf,csv."), "LIST"},
        {"seed", tr("Another seed gives another random draw."), "N"}};
    return {"lesson", "ID|NUMBER|FILE.md", tr("Write a lesson as a web page, a handout or figures."),
            options + figureOptions(), writeLesson};
}

} // namespace cawpe
