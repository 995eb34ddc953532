#include "ui/widgets/text_table_model.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

namespace cawpe {

bool TextTableModel::setTable(TextTable table, std::vector<Ink> inks, QStringList tips)
{
    const auto name = [](const QStringList& row) { return row.value(0); };
    const bool reshaped =
        table.header != m_table.header || !std::ranges::equal(table.rows, m_table.rows, {}, name, name);
    if (reshaped)
        beginResetModel();
    m_table = std::move(table);
    m_inks = std::move(inks);
    m_tips = std::move(tips);
    if (reshaped)
        endResetModel();
    else if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    return reshaped;
}

int TextTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_table.rows.size());
}

int TextTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_table.header.size());
}

QVariant TextTableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const QString text = m_table.rows[index.row()].value(index.column());
    if (role == Qt::DisplayRole)
        return text;
    if (role == Qt::ToolTipRole && text.size() > 30)
        return literalTip(text);
    if (role == Qt::DecorationRole && index.column() == 0 && index.row() < std::ssize(m_inks))
        return swatch(m_inks[index.row()]);
    return {};
}

QVariant TextTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return m_table.header.value(section);
    if (orientation == Qt::Horizontal && role == Qt::ToolTipRole)
        return literalTip(m_tips.value(section));
    return {};
}

} // namespace cawpe
