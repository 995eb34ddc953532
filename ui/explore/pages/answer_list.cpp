#include "ui/explore/pages/answer_list.h"

#include "core/support/text.h"
#include "ui/explore/pages/answers_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/fit_columns.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table_card.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>

namespace cawpe {

AnswerList::AnswerList(const std::function<void()>& onFilter, const std::function<void(int)>& onRow)
    : m_model(new AnswersModel(this)), m_view(tableView(m_model, tr("Predictions"))),
      m_answers(comboBox(tr("Rows to list"), {},
                         [this, onFilter](int item) {
                             chooseAnswer(item);
                             onFilter();
                         })),
      m_search(new QLineEdit)
{
    m_view->setObjectName("answers");
    m_view->setSelectionMode(QAbstractItemView::SingleSelection);
    m_answers->setObjectName("answer-filter");
    m_search->setObjectName("answer-search");
    m_search->setPlaceholderText(tr("Find in the cells"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    QHeaderView* header = m_view->horizontalHeader();
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    clearFilter();
    setLayout(column({row({{m_answers, 1}, {m_search, 1}}, 6), {m_view, 1}}, 5));

    connect(header, &QHeaderView::sortIndicatorChanged, this, [this, onFilter](int section, Qt::SortOrder order) {
        m_filter.sortColumn = section;
        m_filter.descending = order == Qt::DescendingOrder;
        onFilter();
    });
    connect(m_search, &QLineEdit::textChanged, this, [this, onFilter](const QString& text) {
        m_filter.search = text.trimmed();
        onFilter();
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, onRow](const QModelIndex& index) {
                if (index.isValid())
                    onRow(table()->rows()[index.row()]);
            });
}

void AnswerList::clearFilter()
{
    const QSignalBlocker quietSearch(m_search);
    const QSignalBlocker quietHeader(m_view->horizontalHeader());
    m_filter = {};
    m_search->clear();
    m_view->horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
}

const std::shared_ptr<const AnswerTable>& AnswerList::table() const
{
    return m_model->table();
}

void AnswerList::setTable(const std::shared_ptr<const AnswerTable>& table)
{
    const bool isAnotherFile = table && (!m_model->table() || m_model->table()->file().rows != table->file().rows);
    m_model->setTable(table);
    if (table)
        showCounts(*table);
    if (!isAnotherFile)
        return;
    // Every heading would keep room for the arrow, and push the file's own columns out of sight.
    m_view->horizontalHeader()->setSortIndicatorShown(false);
    fitColumnsToText(m_view);
    m_view->horizontalHeader()->setSortIndicatorShown(true);
}

/// The items are all rows, then each answer, and then the wrong answers if the file has the target.
void AnswerList::chooseAnswer(int item)
{
    const int classes = table() ? int(table()->file().counts.size()) : 0;
    m_filter.answer = item > 0 && item <= classes ? std::optional(item - 1) : std::nullopt;
    m_filter.onlyWrong = item > classes;
}

void AnswerList::showCounts(const AnswerTable& table)
{
    const NewRows& rows = *table.file().rows;
    const int total = rows.data.rowCount();
    QStringList items{fill(tr("All rows (%1)"), groupedNumber(total))};
    for (int label = 0; label < rows.data.classCount(); ++label)
        items << fill(tr("Predicted %1 (%2)"), rows.classes[label], groupedNumber(table.file().counts[label]));
    if (rows.labelledCount() > 0) {
        const auto wrong = std::ranges::count_if(indices(total), [&](int row) { return table.isWrong(row); });
        items << fill(tr("Wrong answers (%1)"), groupedNumber(wrong));
    }
    setItems(m_answers, items, m_filter.onlyWrong ? int(items.size()) - 1 : m_filter.answer.value_or(-1) + 1);
}

} // namespace cawpe
