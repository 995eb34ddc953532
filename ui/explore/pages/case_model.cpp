#include "ui/explore/pages/case_model.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

namespace cawpe {

void CaseModel::setTable(std::optional<CaseTable> table, RowFilter filter, const QString& search)
{
    std::vector<int> cases;
    const QStringList header = table ? table->header() : m_header;
    if (table) {
        cases = table->casesThat(filter);
        table->keepMatching(cases, search);
        table->sort(cases, m_sortColumn < header.size() ? m_sortColumn : 0, m_sortOrder);
    }
    // With the same rows, the view keeps its place and its selection.
    const bool reshaped = cases != m_cases || header != m_header;
    const bool isSameButAnswers = table && m_table && filter == m_filter && table->sharesInputsWith(*m_table);
    if (reshaped)
        beginResetModel();
    m_table = std::move(table);
    m_header = header;
    m_cases = std::move(cases);
    m_filter = filter;
    m_search = search;
    if (reshaped)
        endResetModel();
    else if (rowCount() > 0 && isSameButAnswers) // Drawing every cell would take most of a frame.
        emit dataChanged(index(0, CaseTable::Predicted), index(rowCount() - 1, CaseTable::Confidence));
    else if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void CaseModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = std::max(0, column);
    m_sortOrder = order;
    setTable(m_table, m_filter, m_search);
}

int CaseModel::rowOf(int index) const
{
    const auto found = std::ranges::find(m_cases, index);
    return found == m_cases.end() ? -1 : int(found - m_cases.begin());
}

int CaseModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_cases.size());
}

int CaseModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_header.size());
}

QVariant CaseModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const int shown = m_cases[index.row()];
    const int named = m_table->classIn(shown, index.column());
    const bool wrong = named >= 0 && named != m_table->classIn(shown, CaseTable::Truth);
    switch (role) {
    case Qt::DisplayRole:
        return m_table->text(shown, index.column());
    case Qt::ToolTipRole:
        return named < 0 ? QVariant() : literalTip(m_table->text(shown, index.column()));
    case Qt::DecorationRole:
        return named >= 0 && index.column() < CaseTable::FirstMember ? swatch(Ink::ofClass(named)) : QVariant();
    case Qt::ForegroundRole:
        return wrong                                      ? screenStyle().colour({Ink::Bad})
               : index.column() >= CaseTable::SplitNumber ? screenStyle().quietText()
                                                          : QVariant();
    case Qt::FontRole:
        return wrong ? QFont(ChartStyle::defaultFontFamily(), -1, QFont::DemiBold)
                     : QVariant(); // So that it is not colour alone.
    case Qt::BackgroundRole:
        return m_table->isSelected(shown) && m_filter != RowFilter::Selected
                   ? screenStyle().flattened(Ink{Ink::Accent}.faded(0.1F))
                   : QVariant();
    default:
        return {};
    }
}

QVariant CaseModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_header.value(section) : QVariant();
}

} // namespace cawpe
