#include "ui/explore/export_menu.h"

#include "core/evaluation/prediction_lists.h"
#include "core/explore/alpha_page.h"
#include "core/explore/project_report.h"
#include "core/support/text.h"
#include "ui/charts/report_folder.h"
#include "ui/widgets/announce.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/export_dialog.h"
#include "ui/widgets/export_form.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/web_page_export.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QPushButton>

namespace cawpe {
namespace {

/// Work for another thread, which builds from the view as it is now.
template <typename Built>
auto onWorker(Session& session, std::function<Built(const View&, const Progress&)> build)
{
    return [build, view = session.view(), &pool = session.pool()](const Progress& progress) {
        ImmediateQueries immediate(pool, progress);
        View detached = view;
        detached.queries = &immediate;
        detached.outcome(); // Throws if there is nothing to export.
        return build(detached, progress);
    };
}

} // namespace

ExportMenu::ExportMenu(Document& document, QWidget* window)
    : QMenu(tr("&Export"), window), m_document(document), m_window(window)
{
    addAction(tr("&Chart…"), Qt::CTRL | Qt::Key_E, this, &ExportMenu::exportShownChart);
    addAction(tr("&All charts to a folder…"), this, &ExportMenu::exportAllCharts);
    addAction(tr("&Report as PDF…"), this, &ExportMenu::exportReport);
    addAction(tr("&Web page…"), this, &ExportMenu::exportAlphaPage);
    addAction(tr("&Held-out predictions…"), this, &ExportMenu::exportPredictions);
    addSeparator();
    Session& session = document.session();
    addAction(tr("Copy the &methods paragraph"), this, [this, &session] {
        copyText([&] { return methodsParagraph(session.spec().experiment, session.view()); });
    });
    addAction(tr("Copy as c&ommand"), this,
              [this, &session] { copyText([&] { return evaluateCommandLine(session.spec()); }); });
    // All but the first item are about what is open in Explore.
    connect(this, &QMenu::aboutToShow, this, [this] {
        for (QAction* action : actions().mid(1))
            action->setEnabled(m_window->findChild<QWidget*>("explore")->isVisible());
    });
}

void ExportMenu::exportShownChart()
{
    std::vector<Report::Figure> charts;
    for (const ChartView* view : m_window->findChildren<ChartView*>()) {
        if (view->isVisible() && !view->chart().panels.empty())
            charts.push_back({view->parentWidget()->objectName(), view->chart()});
    }
    if (charts.empty())
        return m_document.report({tr("There is no chart in view to export.")});
    const bool isOfProject = m_window->findChild<QWidget*>("explore")->isVisible();
    (new ExportDialog(std::move(charts), m_window, isOfProject ? &m_document.session() : nullptr))->open();
}

void ExportMenu::exportView(Export task, const std::function<Report(const View&)>& build)
{
    task.build =
        onWorker<Report>(m_document.session(), [build](const View& view, const Progress&) { return build(view); });
    task.onFailure = [this](const QString& cause) { m_document.report({cause}); };
    runExport(task, m_document.session().pool(), m_window);
}

void ExportMenu::exportAllCharts()
{
    QDialog dialog(m_window);
    dialog.setWindowTitle(tr("Export all charts"));
    auto* form = new ExportForm;
    QPushButton* choose = button(
        tr("Choose a folder…"), [&dialog] { dialog.accept(); }, "primary");
    choose->setDefault(true);
    dialog.setLayout(
        column({form, Space{6}, row({Stretch(), button(tr("Cancel"), [&dialog] { dialog.reject(); }), choose})}, 8,
               {18, 18, 18, 14}));
    const QString folder = dialog.exec() == QDialog::Accepted
                               ? askFolderToFill(m_window, tr("Export all charts to"),
                                                 QFileInfo(m_document.name()).completeBaseName() + tr("-charts"))
                               : QString();
    if (folder.isEmpty())
        return;
    form->remember();
    const EditsByChart edits = m_document.session().figureEdits();
    QStringList advice;
    const auto draw = [&](const Report& charts, const DrawingProgress& progress) {
        advice = exportFigures(charts, folder, {form->format()}, form->settings(), edits, progress);
        throwFailedCharts(charts);
    };
    exportView({.activity = tr("Drawing every chart…"), .path = folder, .draw = draw}, allCharts);
    if (!advice.isEmpty())
        m_document.report({advice.join('\n')});
}

void ExportMenu::exportReport()
{
    const QString path = askFileToSave(m_window, tr("Save the report"),
                                       QFileInfo(m_document.name()).completeBaseName() + ".pdf", tr("PDF (*.pdf)"));
    if (path.isEmpty())
        return;
    const auto build = [spec = m_document.session().spec(), prepared = m_document.session().prepared()](
                           const View& view) { return projectReport(spec, prepared, view); };
    const auto draw = [&](const Report& report, const DrawingProgress& progress) {
        writeReport(report, path, progress);
    };
    exportView({.activity = tr("Writing the report…"), .path = path, .draw = draw}, build);
}

void ExportMenu::exportAlphaPage()
{
    exportWebPage(
        QFileInfo(m_document.name()).completeBaseName(), onWorker<WebPage>(m_document.session(), alphaPage),
        [this](const QString& cause) { m_document.report({cause}); }, m_document.session().pool(), m_window);
}

void ExportMenu::exportPredictions()
{
    const QString name = QFileInfo(m_document.name()).completeBaseName() + "-held-out.csv";
    const QString path =
        askFileToSave(m_window, tr("Save the held-out predictions"), name, tr("CSV (*.csv);;Spreadsheet (*.xlsx)"));
    const auto save = [path, spec = m_document.session().spec()](const View& view) {
        const OutcomePtr outcome = view.outcome();
        saveList(path, heldOutList(*outcome, spec.source.table.get(), spec.test.table.get()));
        return Report();
    };
    if (!path.isEmpty())
        exportView({.activity = tr("Writing the predictions…"), .path = path}, save);
}

void ExportMenu::copyText(const std::function<QString()>& text)
{
    try {
        QGuiApplication::clipboard()->setText(text());
        announce(m_window, tr("Copied"));
    } catch (...) {
        m_document.report({describe(std::current_exception())});
    }
}

} // namespace cawpe
