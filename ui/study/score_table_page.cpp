#include "ui/study/score_table_page.h"

#include "core/io/read_table.h"
#include "core/study/figures/study_report.h"
#include "ui/study/report_export.h"
#include "ui/study/study_session.h"
#include "ui/study/tick_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

namespace cawpe {
namespace {

constexpr int TickedAtFirst = 8;

} // namespace

ScoreTablePage::ScoreTablePage(StudySession& session)
    : m_reader(session.pool()), m_name(new ElidedLabel({}, "heading")),
      m_columns(new TickList(tr("Classifiers to compare"))), m_lowerIsBetter(new QCheckBox(tr("Lower is better"))),
      m_first(comboBox(tr("Classifier"), {}, [this](int) { refresh(); })),
      m_second(comboBox(tr("Against"), {}, [this](int) { refresh(); })), m_grid(new ReportGrid(session.pool()))
{
    const auto choose = [this] {
        if (const QString path = askFileToOpen(this, tr("Open a table of scores"), dataFileFilter()); !path.isEmpty())
            open(path);
    };
    const auto report = [this, &session] {
        if (const QString folder = askReportFolder(this); !folder.isEmpty())
            exportTableReport(chosenScores(), session, folder, this);
    };
    m_choices = frame(column({{m_columns, 1},
                              m_lowerIsBetter,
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
    m_choices->show();
    refresh();
}

std::function<ScoreTable()> ScoreTablePage::chosenScores() const
{
    return [table = m_table, names = m_columns->ticked(), higherIsBetter = !m_lowerIsBetter->isChecked()] {
        return scoreTableOf(*table, names, higherIsBetter);
    };
}

void ScoreTablePage::refresh()
{
    const QStringList names = m_columns->ticked();
    for (const auto& [box, fallback] : {std::pair{m_first, 0}, {m_second, 1}})
        setItems(box, names, names.contains(box->currentText()) ? int(names.indexOf(box->currentText())) : fallback);
    m_grid->build([chosen = chosenScores(), first = m_first->currentIndex(), second = m_second->currentIndex()] {
        const ScoreTable scores = chosen();
        Report report = ranksReport(scores);
        append(report, pairReport(pairComparisonOf(scores, first, second)));
        return report;
    });
}

} // namespace cawpe
