#include "ui/explore/pages/answers_model.h"

#include "ui/widgets/theme.h"

namespace cawpe {

void AnswersModel::setTable(std::shared_ptr<const AnswerTable> table)
{
    if (table == m_table)
        return;
    if (table && m_table && table->file().rows == m_table->file().rows && table->rows() == m_table->rows()) {
        m_table = std::move(table);
        if (rowCount() > 0)
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    m_table = std::move(table);
    endResetModel();
}

int AnswersModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : int(m_table->rows().size());
}

int AnswersModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : int(m_table->fields().size());
}

QVariant AnswersModel::data(const QModelIndex& index, int role) const
{
    using Kind = AnswerTable::Kind;
    const AnswerTable::Field field = m_table->fields()[index.column()];
    const int row = m_table->rows()[index.row()];
    if (role == Qt::DisplayRole)
        return m_table->text(field, row);
    const int label = m_table->classOf(field, row);
    if (role == Qt::DecorationRole && label >= 0 && (field.kind == Kind::Predicted || field.kind == Kind::Actual))
        return swatch(Ink::ofClass(label));
    if (role != Qt::ForegroundRole || field.kind == Kind::Cells || label == m_table->file().answers.decided[row])
        return {};
    return field.kind == Kind::Actual ? screenStyle().colour({Ink::Bad}) : screenStyle().quietText();
}

QVariant AnswersModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section < 0 || section >= columnCount())
        return {};
    return m_table->heading(m_table->fields()[section]);
}

} // namespace cawpe
