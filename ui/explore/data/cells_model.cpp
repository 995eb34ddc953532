#include "ui/explore/data/cells_model.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

namespace cawpe {

void CellsModel::setPrepared(const TablePtr& table, const Prepared& prepared)
{
    beginResetModel();
    m_table = prepared.columns.empty() ? nullptr : table;
    m_prepared = prepared;
    endResetModel();
}

int CellsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : m_table->rowCount();
}

int CellsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : int(m_prepared.columns.size()) + 1;
}

QVariant CellsModel::data(const QModelIndex& index, int role) const
{
    const int row = index.row();
    if (index.column() == 0)
        return role == Qt::DisplayRole      ? QVariant(m_table->lines[row])
               : role == Qt::ForegroundRole ? screenStyle().quietText()
                                            : QVariant();
    const auto& [cells, use] = m_prepared.columns[index.column() - 1];
    if (role == Qt::DisplayRole)
        return cells->isMissing(row) ? QStringLiteral("?") : cells->text(row).left(200).simplified();
    if (role == Qt::ToolTipRole)
        return literalTip(cells->isMissing(row) ? tr("Missing") : cells->text(row).left(1000));
    const bool isInUse =
        use != Role::Ignored && !cells->isMissing(row) && std::ranges::binary_search(m_prepared.tableRows, row);
    if (role == Qt::ForegroundRole && !isInUse)
        return screenStyle().quietText();
    if (role == Qt::DecorationRole && use == Role::Target && isInUse && m_prepared.dataset) {
        if (const int label = int(m_prepared.dataset->classes.indexOf(cells->text(row))); label >= 0)
            return swatch(Ink::ofClass(label));
    }
    return {};
}

QVariant CellsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section >= columnCount() ||
        (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const QString name = section == 0 ? tr("Line") : m_prepared.columns[section - 1].cells->name();
    return role == Qt::DisplayRole ? name : literalTip(name);
}

} // namespace cawpe
