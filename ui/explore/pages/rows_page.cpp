#include "ui/explore/pages/rows_page.h"

#include "core/explore/explanation.h"
#include "core/explore/row_story.h"
#include "core/support/text.h"
#include "ui/explore/pages/case_model.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table_card.h"

#include <QButtonGroup>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTableView>

namespace cawpe {

RowsPage::RowsPage(Document& document)
    : Page(document), m_model(new CaseModel(this)), m_table(tableView(m_model, tr("Held-out predictions"))),
      m_filters(new QButtonGroup(this)), m_search(new QLineEdit), m_rowName(new ElidedLabel({}, "heading")),
      m_sentence(wrappedLabel()), m_reasons(chartCard("row-reasons"))
{
    m_table->setObjectName("cases");
    m_table->setSortingEnabled(true);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->sortByColumn(CaseTable::Line, Qt::AscendingOrder);
    m_table->horizontalHeader()->setResizeContentsPrecision(60);
    m_search->setPlaceholderText(tr("Find a row"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(130);
    m_sentence->setObjectName("sentence");
    m_sentence->setAlignment(Qt::AlignTop);
    m_sentence->setFixedHeight(3 * m_sentence->fontMetrics().lineSpacing() + 3);
    auto* tableCard = new Card(tr("What was predicted for each held-out row?"), m_table);
    tableCard->addControl(copyTableButton([this] { return m_model->toText(); }));
    ChartCard* alphaCard = chartCard("row-alpha");
    dragAlphaIn(alphaCard);
    QWidget* votes = frame(column({{chartCard("row-steps"), 1}, {alphaCard, 1}}, CardGap));
    ChartCard* sum = chartCard("row-sum");
    QLayout* chips = sectionChips({{tr("Features"), {m_reasons}}, {tr("Votes"), {votes}}, {tr("Sum"), {sum}}});
    QWidget* story = frame(column({row({{m_rowName, 1}, chips}), m_sentence}, 2, {13, 9, 10, 5}), "card");
    story->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QLayout* chosenRow = column({story, {m_reasons, 1}, {votes, 1}, {sum, 1}}, CardGap);
    setLayout(column({filterChips(), {row({{tableCard, 8}, {chosenRow, 5}}, CardGap), 1}}, 7));
    connect(&document, &Document::opened, this, [this] {
        m_filters->button(int(RowFilter::All))->setChecked(true);
        m_search->clear();
        follow();
    });
    connect(m_search, &QLineEdit::textChanged, this, &RowsPage::follow);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RowsPage::takeTableSelection);
}

QLayout* RowsPage::filterChips()
{
    QHBoxLayout* chips = row({}, 5);
    for (const RowFilter filter : AllRowFilters) {
        QPushButton* chip = button(
            rowFilterName(filter), [this] { follow(); }, "chip");
        chip->setCheckable(true);
        chip->setChecked(filter == RowFilter::All);
        chip->setToolTip(literalTip(rowFilterHelp(filter)));
        chip->setAccessibleName(rowFilterName(filter));
        m_filters->addButton(chip, int(filter));
        chips->addWidget(chip);
    }
    chips->addStretch(1);
    return stackedWhenNarrow(row({{chips, 1}, m_search}));
}

void RowsPage::takeTableSelection()
{
    if (m_refreshing)
        return;
    const QScopedValueRollback selecting(m_selecting, true);
    std::vector<int> cases;
    for (const QItemSelectionRange& range : m_table->selectionModel()->selection()) {
        for (int listed = range.top(); listed <= range.bottom(); ++listed)
            cases.push_back(m_model->caseAt(listed));
    }
    // Browsing the selected rows must not shrink the selection that lists them.
    if (RowFilter(m_filters->checkedId()) != RowFilter::Selected)
        session().selectCases(cases, {});
    else if (!cases.empty())
        session().setOption(&ViewOptions::chosenCase, cases.front());
}

void RowsPage::refresh(const View& view)
{
    const QScopedValueRollback refreshing(m_refreshing, true);
    const bool selectedElsewhere = std::exchange(m_seenSelection, view.selection) != view.selection && !m_selecting;
    if (selectedElsewhere && view.selection->count() > 1)
        m_filters->button(int(RowFilter::Selected))->setChecked(true);
    else if (view.selection->isEmpty() && RowFilter(m_filters->checkedId()) == RowFilter::Selected)
        m_filters->button(int(RowFilter::All))->setChecked(true);
    const OutcomePtr outcome = outcomeOf(view);
    const std::optional<CaseTable> table =
        outcome ? std::optional(CaseTable(view, session().prepared())) : std::nullopt;
    for (const RowFilter filter : AllRowFilters) {
        const auto count = table ? std::ssize(table->casesThat(filter)) : 0;
        m_filters->button(int(filter))->setText(fill("%1  %2", rowFilterName(filter), groupedNumber(count)));
    }
    m_filters->button(int(RowFilter::Selected))->setVisible(!view.selection->isEmpty());
    m_model->setTable(table, RowFilter(m_filters->checkedId()), m_search->text().trimmed());
    m_rowName->setText(outcome ? RowStory(*outcome, view.chosenCase()).heading() : QString());
    m_sentence->setText(outcome ? sentenceOn(view, *outcome) : QString());
    m_sentence->setToolTip(literalTip(m_sentence->text()));
    if (!outcome)
        return;
    m_table->setColumnHidden(CaseTable::SplitNumber, outcome->plan().casesAreDistinct());
    if (std::exchange(m_fittedFor, view.set) != view.set)
        fitColumns(*table);
    if (!m_selecting)
        showChosenRow(view);
}

QString RowsPage::sentenceOn(const View& view, const Outcome& outcome) const
{
    if (!m_reasons->isVisibleTo(this))
        return RowStory(outcome, view.chosenCase()).whoCarriedIt();
    const auto explanation = answerOf([&] { return explainChosenRow(view); });
    return explanation.value ? describeExplanation(*explanation.value, *view.data) : QString();
}

void RowsPage::fitColumns(const CaseTable& table)
{
    // The identifiers stand beside the line.
    QHeaderView* sections = m_table->horizontalHeader();
    for (int column = 0; column < sections->count(); ++column)
        sections->moveSection(sections->visualIndex(column), column);
    for (int i = 0; i < table.identifierCount(); ++i)
        sections->moveSection(table.firstIdentifier() + i, CaseTable::Line + 1 + i);
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const int header = m_table->fontMetrics().horizontalAdvance(
            m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        m_table->setColumnWidth(column,
                                std::clamp(static_cast<QAbstractItemView*>(m_table)->sizeHintForColumn(column) + 6,
                                           header + 20, std::max(header + 20, 150)));
    }
}

void RowsPage::showChosenRow(const View& view)
{
    const int listed = m_model->rowOf(view.chosenCase());
    if (listed < 0)
        m_table->clearSelection();
    else if (!m_table->selectionModel()->isRowSelected(listed))
        m_table->selectRow(listed);
}

} // namespace cawpe
