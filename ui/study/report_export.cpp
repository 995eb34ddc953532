#include "ui/study/report_export.h"

#include "core/io/generated_folder.h"
#include "core/study/figures/study_report.h"
#include "core/support/text.h"
#include "ui/charts/report_folder.h"
#include "ui/study/study_session.h"
#include "ui/widgets/export_driver.h"
#include "ui/widgets/file_dialogs.h"

namespace cawpe {
namespace {

void exportFolder(const std::function<Report()>& build, StudySession& session, const QString& folder, QWidget* parent)
{
    runExport({.activity = tr("Writing the report…"),
               .path = folder,
               .build = [build](const Progress&) { return build(); },
               .draw =
                   [&](const Report& report, const DrawingProgress& progress) {
                       const ReportFiles drawn = reportFiles(report, {}, progress);
                       writeGeneratedFolder(folder, drawn.files);
                       if (!drawn.advice.isEmpty())
                           session.report(drawn.advice.join('\n'));
                   },
               .onFailure = [&session](const QString& cause) { session.report(cause); }},
              session.pool(), parent);
}

} // namespace

QString askReportFolder(QWidget* parent)
{
    return askFolderToFill(parent, tr("Write the report, its figures and its tables to"), tr("report"));
}

void exportStudyReport(StudySession& session, const QString& folder, QWidget* parent)
{
    const auto build = [analysis = session.analysis(), study = session.study()] {
        return studyReport(*analysis, study);
    };
    exportFolder(build, session, folder, parent);
}

void exportTableReport(const std::function<ScoreTable()>& scores, const QString& control, StudySession& session,
                       const QString& folder, QWidget* parent)
{
    exportFolder([scores, control] { return tableReport(scores(), control); }, session, folder, parent);
}

} // namespace cawpe
