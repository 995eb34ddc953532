#include "ui/study/score_table_page.h"

#include "core/io/read_table.h"
#include "core/study/figures/report_parts.h"
#include "ui/study/report_export.h"
#include "ui/study/rope_box.h"
#include "ui/study/study_session.h"
#include "ui/study/tick_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>

namespace cawpe {
namespace {

constexpr int TickedAtFirst = 8;
constexpr double WidestRope = 1e6;

} // namespace

ScoreTablePage::ScoreTablePage(StudySession& session)
    : m_reader(session.pool()), m_name(new ElidedLabel({}, "heading")),
      m_columns(new TickList(tr("Classifiers to compare"))), m_lowerIsBetter(new QCheckBox(tr("Lower is better"))),
      m_rope(ropeBox(WidestRope, [this](double) { refresh(); })),
      m_control(comboBox(tr("Compare with"), {}, [this](int) { refresh(); })),
      m_first(comboBox(tr("Classifier"), {}, [this](int) { refresh(); })),
      m_second(comboBox(tr("Against"), {}, [this](int) { refresh(); })), m_grid(new ReportGrid(session.pool()))
{
    const auto choose = [this] {
        if (const QString path = askFileToOpen(this, tr("Open a table of scores"), dataFileFilter()); !path.isEmpty())
            open(path);
    };
    const auto report = [this, &session] {
        if (const QString folder = askReportFolder(this); !folder.isEmpty())
            exportTableReport(chosenScores(), control(), session, folder, this);
    };
    m_choices = frame(column({{m_columns, 1},
                              m_lowerIsBetter,
                              label(tr("EQUIVALENT WITHIN"), "section"),
                              m_rope,
                              label(tr("COMPARE WITH"), "section"),
                              m_control,
                              label(tr("HEAD TO HEAD"), "section"),
                              m_first,
                              m_second,
                              button(tr("Report on the table…"), report)},
                             8, {10, 10, 10, 10}),
                      "card");
    m_choices->setFixedWidth(190);
    m_choices->hide();
    setLayout(
        column({row({button(tr("Open a table…"), choose), {m_name, 1}}), {row({m_choices, {m_grid, 1}}, CardGap), 1}},
               CardGap));
    m_grid->showMessage(
        tr("Rank and test the classifiers in any table of scores, such as a paper's.\nIt needs a row for "
           "each dataset and a column for each classifier."));
    connect(m_columns, &QListWidget::itemChanged, this, &ScoreTablePage::refresh);
    connect(m_lowerIsBetter, &QCheckBox::toggled, this, &ScoreTablePage::refresh);
}

void ScoreTablePage::open(const QString& path)
{
    m_name->clear();
    m_choices->hide();
    m_grid->showMessage(tr("Reading the table…"));
    m_reader.start(
        Priority::Interactive, [path](const Progress& progress) { return readTable(path, {}, progress); },
        [this](TablePtr table) { showTable(std::move(table)); },
        [this](const std::exception_ptr& failure) { m_grid->showMessage(describe(failure)); });
}

void ScoreTablePage::showTable(TablePtr table)
{
    m_table = std::move(table);
    m_name->setText(m_table->name);
    m_columns->setNames(scoreColumnNames(*m_table), TickedAtFirst);
    {
        const QSignalBlocker quiet(m_lowerIsBetter);
        m_lowerIsBetter->setChecked(holdsLosses(*m_table));
    }
    m_choices->show();
    refresh();
}

std::function<ScoreTable()> ScoreTablePage::chosenScores() const
{
    const ScoreChoices choices{
        .columns = m_columns->ticked(), .higherIsBetter = !m_lowerIsBetter->isChecked(), .rope = m_rope->value()};
    return [table = m_table, choices] { return scoreTableOf(*table, choices); };
}

QString ScoreTablePage::control() const
{
    return m_control->currentIndex() > 0 ? m_control->currentText() : QString();
}

void ScoreTablePage::refresh()
{
    const QStringList names = m_columns->ticked();
    for (const auto& [box, fallback] : {std::pair{m_first, 0}, {m_second, 1}})
        setItems(box, names, names.contains(box->currentText()) ? int(names.indexOf(box->currentText())) : fallback);
    setItems(m_control, QStringList{tr("Each other")} + names, int(names.indexOf(control())) + 1);
    m_grid->build([chosen = chosenScores(), control = control(), first = m_first->currentIndex(),
                   second = m_second->currentIndex()] {
        const ScoreTable scores = chosen();
        Report report;
        if (const QString notes = (scores.notes + QStringList{scores.leftOutText()}).join(' ').trimmed();
            !notes.isEmpty())
            report.blocks.emplace_back(Report::Paragraph{notes});
        append(report, comparisonPage(scores, control));
        append(report, pairPage(pairComparisonOf(scores, first, second)));
        return report;
    });
}

} // namespace cawpe
