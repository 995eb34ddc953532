#include "ui/widgets/table_card.h"

#include "ui/widgets/text_table_model.h"

#include <QHeaderView>
#include <QTableView>

namespace cawpe {

QTableView* tableView(QAbstractItemModel* model, const QString& accessibleName)
{
    auto* view = new QTableView;
    view->setModel(model);
    view->setAccessibleName(accessibleName);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(22);
    view->verticalHeader()->setDefaultSectionSize(22);
    view->horizontalHeader()->setHighlightSections(false);
    view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    return view;
}

TableCard::TableCard(const QString& title)
    : Card(title), m_model(new TextTableModel(this)), m_view(tableView(m_model, title)),
      m_copiedTable([this] { return m_model->table(); })
{
    m_view->horizontalHeader()->setStretchLastSection(true);
    addCornerButton(copyTableButton([this] { return m_copiedTable(); }));
    addBody(m_view);
}

void TableCard::setTable(TextTable table, std::vector<Ink> inks, QStringList tips)
{
    if (!m_model->setTable(std::move(table), std::move(inks), std::move(tips)))
        return;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        m_view->resizeColumnToContents(column);
        const int widest = column + 1 == m_model->columnCount()
                               ? std::max(110, m_view->horizontalHeader()->sectionSizeHint(column))
                               : 360; // The last one stretches.
        m_view->setColumnWidth(column, std::min(m_view->columnWidth(column) + 14, widest));
    }
}

void TableCard::fitRows(int most)
{
    const int rows = std::min(most, m_model->rowCount());
    m_view->setFixedHeight(m_view->horizontalHeader()->sizeHint().height() +
                           rows * m_view->verticalHeader()->defaultSectionSize() + 2);
}

} // namespace cawpe
