#include "ui/explore/project_saving.h"

#include "core/support/text.h"
#include "ui/explore/session/document.h"
#include "ui/widgets/file_dialogs.h"

#include <QFileInfo>
#include <QWidget>

namespace cawpe {

void askAndSaveProject(Document& document, QWidget* parent, bool askName, const std::function<void()>& then)
{
    if (!document.session().spec().source.table)
        return document.report(
            {tr("There is no data to save. Predictions that other tools made stay in their own files.")});
    if (document.isSaving()) // Until that save is stamped, it would be taken for another program's.
        return QTimer::singleShot(20, parent, [=, &document] { askAndSaveProject(document, parent, askName, then); });
    const QString path =
        askWhereToSaveAgain(askName ? QString() : document.projectPath(), document.stamp(), parent, [&] {
            return askFileToSave(parent, tr("Save the project"),
                                 QFileInfo(document.name()).completeBaseName() + ".cawpe", tr("Projects (*.cawpe)"));
        });
    if (!path.isEmpty())
        document.save(path, then);
}

void askToDiscardProject(Document& document, QWidget* parent, const std::function<void()>& proceed)
{
    if (!document.isModified())
        return proceed();
    const UnsavedWork answer =
        askAboutUnsavedWork(parent, fill(tr("Save the work on %1 as a project first?"), document.name()));
    if (answer == UnsavedWork::Save)
        askAndSaveProject(document, parent, false, proceed);
    else if (answer == UnsavedWork::Discard)
        proceed();
}

} // namespace cawpe
