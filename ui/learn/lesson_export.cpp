#include "ui/learn/lesson_export.h"

#include "core/learn/handout.h"
#include "core/learn/lesson_page.h"
#include "core/support/text.h"
#include "ui/learn/lesson_session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/export_driver.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/web_page_export.h"

#include <QMenu>
#include <QPushButton>

namespace cawpe::lessons {

QPushButton* exportButton(const LessonSession& session, JobPool& pool,
                          const std::function<void(const QString&)>& onFailure)
{
    QPushButton* made = button(tr("Hand out"), {}, "flat");
    made->setObjectName("export-lesson");
    auto* menu = new QMenu(made);
    made->setMenu(menu);
    menu->addAction(tr("Web page…"), made, [=, &session, &pool] {
        exportWebPage(
            session.lesson().id,
            [lesson = session.lesson(), seed = session.seed()](const Progress& progress) {
                return webPageOf(lesson, seed, progress);
            },
            onFailure, pool, made);
    });
    const auto addHandout = [&](const QString& caption, const QString& ending, Answers answers) {
        menu->addAction(caption, made, [=, &session, &pool] {
            const QString path =
                askFileToSave(made, tr("Export a handout"), session.lesson().id + ending, tr("PDF (*.pdf)"));
            if (path.isEmpty())
                return;
            runExport({.activity = tr("Writing the handout…"),
                       .path = path,
                       .build = [lesson = session.lesson(), seed = session.seed(), answers](
                                    const Progress& progress) { return handoutOf(lesson, seed, answers, progress); },
                       .draw = [path](const Report& handout,
                                      const DrawingProgress& progress) { writeReport(handout, path, progress); },
                       .onFailure = onFailure},
                      pool, made);
        });
    };
    addHandout(tr("Handout…"), ".pdf", Answers::Hidden);
    addHandout(tr("Handout with answers…"), "-answers.pdf", Answers::Shown);
    return made;
}

} // namespace cawpe::lessons
