#include "ui/explore/pages/predict_page.h"

#include "core/evaluation/prediction_lists.h"
#include "core/explore/explanation.h"
#include "core/support/text.h"
#include "ui/explore/data/notice_list.h"
#include "ui/explore/pages/answer_list.h"
#include "ui/explore/pages/row_form.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/export_driver.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/read_remedies.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QPushButton>

namespace cawpe {

PredictPage::PredictPage(Document& document)
    : Page(document), m_reading(session().pool()), m_form(new RowForm([this] { follow(); })),
      m_votes(new ChartCard("new-row")), m_reasonsToggle(button(
                                             tr("Why?"), [this] { follow(); }, "chip")),
      m_fileCard(new Card), m_problem(new Banner), m_notices(new NoticeList(session(), 112)), m_status(wrappedLabel()),
      m_list(new AnswerList([this] { follow(); }, [this](int row) { takeListedRow(row); })),
      m_save(button(
          {}, [this] { askAndSave(); }, "chip")),
      m_savesReasons(new QCheckBox(tr("with reasons")))
{
    m_reasonsToggle->setCheckable(true);
    m_votes->addControl(m_reasonsToggle);
    m_problem->setObjectName("predict-problem");
    m_status->setObjectName("predict-status");
    m_fileCard->addControl(button(
        tr("Open a file…"),
        [this] {
            if (const QString path = askFileToOpen(this, tr("Predict the rows of"), dataFileFilter()); !path.isEmpty())
                openFile(path);
        },
        "chip"));
    m_fileCard->addControl(m_save);
    m_fileCard->addControl(m_savesReasons);
    m_savesReasons->setObjectName("save-reasons");
    m_savesReasons->setToolTip(tr("Also save the features that do most for each row's answer"));
    m_fileCard->addBody(frame(column({m_problem, m_notices, {m_status, 0}, {m_list, 1}}, 5, {0, 4, 0, 0})));
    m_halves = row({{m_fileCard, 1}, {column({{m_votes, 1}, {rowCard(), 1}}, CardGap), 1}}, CardGap);
    setLayout(m_halves);
    connect(&document, &Document::opened, this, [this] {
        closeFile();
        follow();
    });
}

QWidget* PredictPage::rowCard()
{
    auto* card = new Card(tr("Try a row"), m_form);
    QPushButton* typical = button(
        tr("Typical row"),
        [this] {
            m_form->takeTypicalRow();
            follow();
        },
        "chip");
    typical->setToolTip(tr("Each feature's median or commonest value"));
    QPushButton* chosen = button(
        tr("Chosen row"),
        [this] {
            const View view = session().view();
            if (view.data != m_form->data() || view.set.members.empty())
                return;
            m_form->takeRow(*view.data, view.set.plan->caseRows()[view.chosenCase()]);
            follow();
        },
        "chip");
    chosen->setToolTip(tr("The row that the other pages show"));
    card->addControl(typical);
    card->addControl(chosen);
    return card;
}

void PredictPage::closeFile()
{
    m_reading.cancel();
    m_table = nullptr;
    m_list->clearFilter();
    m_problem->setMessage(Banner::Tone::Problem, {});
}

void PredictPage::openFile(const QString& path, const ReadOptions& options)
{
    closeFile();
    ReadOptions chosen = following(session().spec().source.table.get(), options);
    chosen.keepsSpellings = true;
    m_reading.start(
        Priority::Interactive, [path, chosen](const Progress& progress) { return readTable(path, chosen, progress); },
        [this](TablePtr table) {
            m_table = std::move(table);
            follow();
        },
        [this, path, options](const std::exception_ptr& failure) { showFailure(failure, path, options); });
    follow();
}

void PredictPage::takeListedRow(int row)
{
    if (!m_form->data())
        return;
    m_form->takeRow(m_list->table()->file().rows->data, row);
    follow();
}

void PredictPage::showFailure(const std::exception_ptr& failure, const QString& path, const ReadOptions& options)
{
    const auto retry = [this, path, options](const auto& change) {
        ReadOptions chosen = options;
        change(chosen);
        openFile(path, chosen);
    };
    m_problem->setMessage(Banner::Tone::Problem, describe(failure), remediesFor(failure, m_problem, retry));
    follow();
}

void PredictPage::askAndSave()
{
    const QString name = QFileInfo(m_table->name).completeBaseName() + "-predicted.xlsx";
    const QString path = askFileToSave(this, tr("Save the predictions"), name, tr("Spreadsheet (*.xlsx);;CSV (*.csv)"));
    if (!path.isEmpty())
        saveListedRows(path);
}

void PredictPage::saveListedRows(const QString& path)
{
    const View view = session().view();
    const auto write = [path, table = m_list->table(), plan = view.set.plan, hasReasons = m_savesReasons->isChecked(),
                        ensemble = answerOf([&] { return view.fittedEnsemble(); }).value,
                        &pool = session().pool()](const Progress& progress) {
        if (!table || !ensemble)
            throw Error(tr("The predictions changed while the name was being chosen. Save them again."));
        const FileAnswers& file = table->file();
        List list = newRowsList(file.rows->data.classes, file.answers, file.table.get());
        list.rows = table->rows();
        if (hasReasons)
            addReasons(list, *plan, *ensemble, file.rows->data, pool, progress);
        saveList(path, list, progress);
        return Report();
    };
    const auto onFailure = [this](const QString& cause) { m_problem->setMessage(Banner::Tone::Problem, cause); };
    m_problem->setMessage(Banner::Tone::Problem, {});
    runExport({.activity = tr("Writing the predictions…"), .path = path, .build = write, .onFailure = onFailure},
              session().pool(), this);
}

void PredictPage::refresh(const View& view)
{
    const Answer<Chart> answer = answerOf([&] { return rowChart(view); });
    Chart chart = answer.value.value_or(Chart{.message = answer.message});
    chart.title = tr("What is the answer for this row?");
    m_votes->setChart(chart);
    showAnswers(view);
}

Chart PredictPage::rowChart(const View& view)
{
    if (m_form->data() && m_form->data() != view.data)
        m_form->setData(nullptr, {});
    if (!view.data)
        throw NotApplicable(view.emptyMessage);
    if (!m_form->data())
        m_form->setData(view.data, *featureGuides(view));
    if (!m_reasonsToggle->isChecked())
        return newRowChart(view, m_form->cells());
    const Explanation explanation = explainNewRow(view, m_form->cells());
    Chart chart = waterfallChart(explanation, *view.data);
    chart.subtitle = describeExplanation(explanation, *view.data);
    return chart;
}

void PredictPage::showAnswers(const View& view)
{
    Answer<std::shared_ptr<const FileAnswers>> file = answerOf([&] {
        if (!m_table)
            throw NotApplicable(m_reading.isRunning()
                                    ? tr("Reading…")
                                    : tr("Open a file with the same columns, in any order, to predict each of its "
                                         "rows. If it has the target too, the predictions are scored."));
        view.requireMembers();
        return answersFor(view, m_table, session().spec().source.table, session().spec().roles.repairs);
    });
    const auto listed =
        answerOf([&] { return file.value ? answerTable(view, *file.value, m_list->filter()) : nullptr; });
    const std::shared_ptr<const AnswerTable> before = m_list->table();
    if (listed.state != AnswerState::Pending) // While rows are being sorted, the earlier ones stay in view.
        m_list->setTable(listed.value.value_or(nullptr));
    const AnswerTable* table = m_list->table().get();
    if (!table || !before || table->file().rows != before->file().rows)
        m_notices->setNotices(table ? table->file().rows->notices : std::vector<Notice>());

    m_fileCard->setTitle(m_table ? fill(tr("What about the rows of %1?"), m_table->name) : tr("What about new rows?"));
    m_status->setText(table ? table->file().summary : file.message + listed.message);
    m_status->setAlignment(table ? Qt::AlignLeft : Qt::AlignCenter);
    m_list->setVisible(table != nullptr);
    m_save->setVisible(table != nullptr);
    m_savesReasons->setVisible(table != nullptr);
    m_save->setEnabled(listed.state == AnswerState::Ready);
    m_save->setText(counted(table ? std::ssize(table->rows()) : 0, tr("Save %1 row…"), tr("Save %1 rows…")));
    m_halves->setStretch(0, m_table ? 2 : 1);
}

} // namespace cawpe
