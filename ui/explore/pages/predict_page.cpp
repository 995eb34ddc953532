#include "ui/explore/pages/predict_page.h"

#include "core/evaluation/prediction_csv.h"
#include "core/support/text.h"
#include "ui/explore/data/notice_list.h"
#include "ui/explore/pages/answers_model.h"
#include "ui/explore/pages/row_form.h"
#include "ui/widgets/announce.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/encoding_dialog.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/fit_columns.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table_card.h"

#include <QFileInfo>
#include <QPushButton>
#include <QTableView>

namespace cawpe {
namespace {

QString summaryOf(const FileAnswers& answers)
{
    const auto rowsText = [](int rows) { return counted(rows, tr("%1 row"), tr("%1 rows")); };
    if (answers.scores.isEmpty())
        return fill(tr("%1 predicted. Select one to see its votes."), rowsText(answers.rows->data.rowCount()));
    return fill(tr("On the %1 with a value for %2: %3."), rowsText(answers.rows->labelledCount()),
                answers.rows->data.target, scoresText(answers.scores));
}

} // namespace

PredictPage::PredictPage(Document& document)
    : Page(document), m_reading(session().pool()), m_saving(session().pool()),
      m_form(new RowForm([this] { follow(); })), m_votes(new ChartCard("new-row")), m_fileCard(new Card),
      m_problem(new Banner), m_notices(new NoticeList(session(), 112)), m_status(wrappedLabel()),
      m_model(new AnswersModel(this)), m_answers(tableView(m_model, tr("Predictions"))),
      m_save(button(
          tr("Save as CSV…"), [this] { saveAnswers(); }, "chip"))
{
    m_problem->setObjectName("predict-problem");
    m_status->setObjectName("predict-status");
    m_answers->setObjectName("answers");
    m_answers->setSelectionMode(QAbstractItemView::SingleSelection);
    m_fileCard->addControl(button(
        tr("Open a file…"),
        [this] {
            if (const QString path = askFileToOpen(this, tr("Predict the rows of"), dataFileFilter()); !path.isEmpty())
                openFile(path);
        },
        "chip"));
    m_fileCard->addControl(m_save);
    m_fileCard->addBody(frame(column({m_problem, m_notices, {m_status, 0}, {m_answers, 1}}, 5, {0, 4, 0, 0})));
    setLayout(row({{rowCard(), 2}, {column({{m_votes, 2}, {m_fileCard, 3}}, CardGap), 3}}, CardGap));
    connect(m_answers->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (!index.isValid() || !m_form->data())
                    return;
                m_form->takeRow(m_model->answers()->rows->data, index.row());
                follow();
            });
    connect(&document, &Document::opened, this, [this] {
        m_reading.cancel();
        m_table = nullptr;
        m_problem->setMessage(Banner::Tone::Problem, {});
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

void PredictPage::openFile(const QString& path, const ReadOptions& options)
{
    m_table = nullptr;
    m_problem->setMessage(Banner::Tone::Problem, {});
    m_reading.start(
        Priority::Interactive,
        [path, like = following(session().spec().source.table.get(), options)](const Progress& progress) {
            return readTable(path, like, progress);
        },
        [this](TablePtr table) {
            m_table = std::move(table);
            follow();
        },
        [this, path](const std::exception_ptr& failure) { showFailure(failure, path); });
    follow();
}

void PredictPage::showFailure(const std::exception_ptr& failure, const QString& path)
{
    std::vector<Banner::Action> actions;
    try {
        std::rethrow_exception(failure);
    } catch (const EncodingError& error) {
        const auto retry = [this, path](const QString& encoding) { openFile(path, {.encoding = encoding}); };
        actions.push_back({tr("Choose encoding…"), [this, error, retry] { askEncoding(this, error, retry); }});
    } catch (const std::exception&) { // Nothing here can mend it.
    }
    m_problem->setMessage(Banner::Tone::Problem, describe(failure), actions);
    follow();
}

void PredictPage::saveAnswers()
{
    const std::shared_ptr<const FileAnswers> answers = m_model->answers();
    const TablePtr table = m_table; // A file that finishes opening behind the dialog clears it.
    const QString name = QFileInfo(answers->rows->data.name).completeBaseName() + "-predicted.csv";
    const QString path = askFileToSave(this, tr("Save the predictions"), name, tr("CSV (*.csv)"));
    if (path.isEmpty())
        return;
    const auto write = [path, answers, table](const Progress&) {
        savePredictions(path, answers->rows->data.classes, answers->answers, *table);
        return true;
    };
    m_saving.start(
        Priority::Interactive, write, [this, path](bool) { announceSaved(this, path); },
        [this, path](const std::exception_ptr& failure) { showFailure(failure, path); });
}

void PredictPage::refresh(const View& view)
{
    const Answer<Chart> answer = attempt([&] { return rowChart(view); });
    Chart chart = answer.value.value_or(Chart{.message = answer.message});
    chart.title = tr("What does the ensemble say about this row?");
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
    return newRowChart(view, m_form->cells());
}

void PredictPage::showAnswers(const View& view)
{
    std::shared_ptr<const FileAnswers> answers;
    QString status = m_reading.isRunning() ? tr("Reading…")
                                           : tr("Open a file with the same columns, in any order, to predict each of "
                                                "its rows.\nIf it has the target too, the predictions are scored.");
    if (m_table) {
        const auto answer = attempt([&] {
            view.requireMembers();
            return answersFor(view, m_table, session().spec().source.table, session().spec().roles.repairs);
        });
        answers = answer.value.value_or(nullptr);
        status = answer.message;
    }
    m_fileCard->setTitle(m_table ? fill(tr("What about the rows of %1?"), m_table->name)
                                 : tr("What about a file of new rows?"));
    m_status->setText(answers ? summaryOf(*answers) : status);
    m_status->setAlignment(answers ? Qt::AlignLeft : Qt::AlignCenter);
    m_answers->setVisible(bool(answers));
    m_save->setEnabled(bool(answers));
    if (!m_model->setAnswers(answers))
        return;
    m_notices->setNotices(answers ? answers->rows->notices : std::vector<Notice>());
    fitColumnsToText(m_answers);
    m_answers->setColumnHidden(AnswersModel::Actual, !answers || answers->scores.isEmpty());
}

} // namespace cawpe
