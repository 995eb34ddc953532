#include "ui/study/report_export.h"

#include "core/support/text.h"
#include "ui/charts/dossier_writer.h"
#include "ui/study/study_session.h"
#include "ui/widgets/announce.h"
#include "ui/widgets/file_dialogs.h"

#include <QProgressDialog>

namespace cawpe {
namespace {

void exportDossier(const std::function<Dossier()>& build, StudySession& session, const QString& folder, QWidget* parent)
{
    constexpr int Steps = 100;
    QProgressDialog dialog(tr("Writing the report…"), tr("Stop"), 0, Steps + 1, parent);
    dialog.setWindowModality(Qt::WindowModal);
    const auto fail = [&](const std::exception_ptr& failure) {
        if (!dialog.wasCanceled())
            session.report(describe(failure));
        dialog.accept();
    };
    // Charts can be drawn only on the window's thread. A modal dialog's setValue() keeps the window alive meanwhile.
    const auto step = [&dialog](double fraction) {
        dialog.setValue(int(fraction * Steps));
        if (dialog.wasCanceled())
            throw Cancelled();
    };
    JobRunner runner(session.pool());
    runner.start(
        Priority::Interactive, [build](const Progress&) { return build(); },
        [&](const Dossier& dossier) {
            try {
                writeDossier(dossier, folder, {}, step);
                dialog.accept();
                announceSaved(parent, folder);
            } catch (...) {
                fail(std::current_exception());
            }
        },
        fail);
    dialog.exec();
}

} // namespace

QString askReportFolder(QWidget* parent)
{
    return askFolderToFill(parent, tr("Write the report, its figures and its tables to"), tr("report"));
}

void exportStudyReport(StudySession& session, const QString& folder, QWidget* parent)
{
    const auto build = [analysis = session.analysis(), study = session.study()] {
        return studyDossier(*analysis, study, {AllMetrics.begin(), AllMetrics.end()});
    };
    exportDossier(build, session, folder, parent);
}

void exportTableReport(const std::function<ScoreTable()>& scores, StudySession& session, const QString& folder,
                       QWidget* parent)
{
    exportDossier([scores] { return tableDossier(scores()); }, session, folder, parent);
}

} // namespace cawpe
