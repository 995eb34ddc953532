#include "ui/study/study_mode.h"

#include "core/study/study_project.h"
#include "core/support/text.h"
#include "ui/explore/session/document.h"
#include "ui/study/analysis_page.h"
#include "ui/study/progress_page.h"
#include "ui/study/report_export.h"
#include "ui/study/score_table_page.h"
#include "ui/study/study_editor.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"

#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>
#include <QStackedWidget>
#include <QStandardPaths>
#include <QTabBar>

namespace cawpe {
namespace {

using Doing = StudySession::Activity;

constexpr int ProgressSteps = 1000;
constexpr int MostLettersInABanner = 280;

QString studyFilter()
{
    return fill(tr("Studies (*%1)"), StudySuffix);
}

} // namespace

StudyMode::StudyMode(Document& document)
    : m_document(document), m_session(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/studies"),
      m_title(wrappedLabel({}, "title")), m_status(new ElidedLabel({}, "quiet")), m_problem(new Banner),
      m_notes(new Banner), m_progress(new QProgressBar),
      m_run(button(
          {}, [this] { m_session.activity() == Doing::Running ? m_session.stop() : m_session.run(); }, "primary")),
      m_save(button(tr("Save"), [this] { save(false); })), m_refresh(button(
                                                               tr("Refresh"), [this] { m_session.refresh(); }, "chip")),
      m_report(button(tr("Report…"), [this] { exportReport(); }))
{
    setLayout(column({{row({sidePanel(), {pages(), 1}}, 0), 1}, statusLine()}, 0));
    connect(&m_session, &StudySession::studyChanged, this, &StudyMode::refresh);
    connect(&m_session, &StudySession::progressChanged, this, &StudyMode::refresh);
    m_session.openBundled("quick");
}

StudyMode::~StudyMode()
{
    // The pages refer to the session, which would otherwise go first.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* StudyMode::sidePanel()
{
    QPushButton* studies = button(tr("Studies"));
    studies->setMenu(studiesMenu());
    QLayout* head = column({m_title, row({studies, m_save, {m_run, 1}}, 6)}, 8, {14, 12, 12, 0});
    QWidget* side = frame(column({head, {scrolling(new StudyEditor(m_session)), 1}}, 10, {0, 0, 1, 0}), "side");
    side->setFixedWidth(272);
    return side;
}

QMenu* StudyMode::studiesMenu()
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("New"), this, [this] {
        if (mayDiscard())
            m_session.openBlank();
    });
    menu->addAction(tr("Open…"), this, [this] {
        if (const QString path = askFileToOpen(this, tr("Open a study"), studyFilter()); !path.isEmpty())
            open(path);
    });
    menu->addAction(tr("Save as…"), this, [this] { save(true); });
    menu->addSeparator();
    for (const QString& name : bundledStudyNames()) {
        menu->addAction(literalCaption(bundledStudy(name, {}).title + '\t' + name), this, [this, name] {
            if (mayDiscard())
                m_session.openBundled(name);
        });
    }
    return menu;
}

QLayout* StudyMode::pages()
{
    auto* tabs = new QTabBar;
    auto* stack = new QStackedWidget;
    tabs->setObjectName("study-pages");
    tabs->setAccessibleName(tr("Pages"));
    tabs->setExpanding(false);
    tabs->setUsesScrollButtons(false);
    const auto add = [tabs, stack](const QString& name, QWidget* page) {
        const int index = tabs->addTab(name);
        new QShortcut(QKeySequence(Qt::ALT | Qt::Key(Qt::Key_1 + index)), tabs, tabs, [tabs, index] {
            tabs->setCurrentIndex(index);
            tabs->setFocus(Qt::ShortcutFocusReason);
        });
        stack->addWidget(page);
    };
    auto* progress = new ProgressPage(m_session);
    connect(progress, &ProgressPage::datasetClicked, this, &StudyMode::explore);
    add(tr("Progress"), progress);
    for (const AnalysisView& view : analysisViews()) {
        auto* page = new AnalysisPage(m_session, view);
        connect(page->grid(), &ReportGrid::datasetClicked, this, &StudyMode::explore);
        add(view.name, page);
    }
    add(tr("Any table"), new ScoreTablePage(m_session));
    // That page has a report of its own.
    connect(tabs, &QTabBar::currentChanged, m_report,
            [this, tabs](int page) { m_report->setVisible(page + 1 < tabs->count()); });
    connect(tabs, &QTabBar::currentChanged, stack, &QStackedWidget::setCurrentIndex);
    connect(&m_session, &StudySession::runAnalysed, tabs,
            [tabs] { tabs->setCurrentIndex(std::max(1, tabs->currentIndex())); });
    return column({row({tabs, Stretch(), m_report}), m_problem, m_notes, {stack, 1}}, 7,
                  {CardGap, 4, CardGap, CardGap});
}

QWidget* StudyMode::statusLine()
{
    m_progress->setFixedWidth(160);
    m_progress->setRange(0, ProgressSteps);
    m_progress->setAccessibleName(tr("Progress"));
    m_status->setObjectName("study-status");
    m_refresh->setToolTip(
        literalTip(tr("Look at the files again, for changed data and for the work of other machines")));
    QWidget* line = frame(row({m_progress, {m_status, 1}, m_refresh}, 10, {14, 1, 10, 0}), "status-bar");
    line->setFixedHeight(31);
    return line;
}

void StudyMode::open(const QString& path)
{
    if (mayDiscard())
        m_session.open(path);
}

void StudyMode::refresh()
{
    const bool running = m_session.activity() == Doing::Running;
    const QString& title = m_session.study().title;
    m_title->setText(title.isEmpty() ? tr("New study") : title);
    m_title->setToolTip(literalTip(m_session.path()));
    m_run->setText(running ? tr("Stop") : tr("Run"));
    m_run->setEnabled(running || m_session.canRun());
    m_save->setEnabled(m_session.isModified() || m_session.path().isEmpty());
    m_refresh->setEnabled(!running);
    m_report->setEnabled(m_session.analysis() != nullptr);
    m_status->setText(m_session.statusText());
    m_progress->setVisible(m_session.activity() != Doing::Idle);
    m_progress->setValue(int(ProgressSteps * m_session.fraction()));
    showProblem();

    const QString notes = m_session.notes() == m_dismissedNotes ? QString() : m_session.notes().join(' ');
    std::vector<Banner::Action> actions;
    if (m_session.canRerun())
        actions.push_back({tr("Rerun"), [this] { m_session.rerun(); }});
    m_notes->setMessage(Banner::Tone::Warning,
                        notes.size() > MostLettersInABanner ? notes.first(MostLettersInABanner) + u'…' : notes, actions,
                        [this] {
                            m_dismissedNotes = m_session.notes();
                            refresh();
                        });
    m_notes->setToolTip(literalTip(m_session.notes().join('\n')));
}

void StudyMode::showProblem()
{
    const auto chooseFolder = [this] {
        if (const QString folder = askFolder(this, tr("Choose the folder of datasets")); !folder.isEmpty())
            m_session.edit([&](Study& study) {
                std::erase_if(study.datasets, isMissing);
                study.datasets.push_back({folder});
            });
    };
    std::vector<Banner::Action> actions;
    if (m_session.lacksDatasets())
        actions.push_back({tr("Choose a folder…"), chooseFolder});
    m_problem->setMessage(actions.empty() ? Banner::Tone::Problem : Banner::Tone::Info, m_session.problem(), actions);
}

bool StudyMode::askAndSave(bool askName)
{
    const QString path = askWhereToSaveAgain(askName ? QString() : m_session.path(), m_session.stamp(), this, [this] {
        return askFileToSave(this, tr("Save the study"), tr("study") + StudySuffix, studyFilter());
    });
    return !path.isEmpty() && m_session.saveAs(path);
}

bool StudyMode::mayDiscard()
{
    if (!m_session.isModified())
        return true;
    const UnsavedWork answer = askAboutUnsavedWork(
        this, tr("Save the changes to the study first? Its finished predictions are kept either way."));
    return answer == UnsavedWork::Discard || (answer == UnsavedWork::Save && askAndSave(false));
}

void StudyMode::explore(const QString& dataset)
{
    const std::shared_ptr<const StudyStatus> status = m_session.status();
    const int index = status->indexOfDataset(dataset);
    if (!std::ranges::all_of(status->classifiers.members, &StudyMember::isImported))
        return m_document.replaceWith(
            dataset, [status, index](const Progress& progress) { return projectOfDataset(*status, index, progress); });
    m_importer.start(
        Priority::Interactive,
        [status, index](const Progress& progress) { return importedOfDataset(*status, index, progress); },
        [this](const Imported& imported) { m_document.openPredictions(imported.set); },
        [this](const std::exception_ptr& failure) { m_session.report(describe(failure)); });
}

void StudyMode::exportReport()
{
    if (const QString folder = askReportFolder(this); !folder.isEmpty())
        exportStudyReport(m_session, folder, this);
}

} // namespace cawpe
