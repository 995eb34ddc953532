#include "ui/explore/data/columns_model.h"

#include "core/data/conversion.h"
#include "core/data/summary.h"
#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace cawpe {

void ColumnsModel::setPrepared(const Prepared& prepared)
{
    const bool resets = prepared.columns.size() != m_prepared.columns.size();
    if (resets)
        beginResetModel();
    m_prepared = prepared;
    m_summaries.clear();
    if (resets)
        endResetModel();
    else if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, FieldCount - 1));
}

int ColumnsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_prepared.columns.size());
}

int ColumnsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FieldCount;
}

const ColumnsModel::Summary& ColumnsModel::summary(int column) const
{
    const Column& cells = *m_prepared.columns[column].cells;
    if (!m_summaries.contains(column))
        m_summaries[column] = {missingCount(cells), valuesText(cells), histogramOf(m_prepared, column)};
    return m_summaries[column];
}

QString ColumnsModel::text(int column, Field field) const
{
    const auto& [cells, role] = m_prepared.columns[column];
    switch (field) {
    case Name:
        return cells->name();
    case Type:
        return kindText(*cells);
    case Use:
        return roleText(role);
    case Gaps:
        return summary(column).missing > 0 ? groupedNumber(summary(column).missing) : QString();
    case Values:
        return summary(column).values;
    default:
        return {};
    }
}

QVariant ColumnsModel::data(const QModelIndex& index, int role) const
{
    const Role use = m_prepared.columns[index.row()].role;
    if (role == Qt::DisplayRole)
        return text(index.row(), Field(index.column()));
    if (role == Qt::ToolTipRole)
        return literalTip(text(index.row(), Name) + '\n' + text(index.row(), Values));
    if (role == Qt::ForegroundRole && use != Role::Feature)
        return use == Role::Target ? screenStyle().colour({Ink::Accent}) : screenStyle().quietText();
    return {};
}

QVariant ColumnsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Column"), tr("Type"), tr("Role"), tr("Missing"), tr("Spread"), tr("Values")}.value(section);
}

void SpreadDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    const Histogram& histogram = m_model->histogram(index.row());
    const QRectF area = option.rect.adjusted(5, 3, -5, -3);
    const double step =
        std::min(12.0, std::floor(area.width() / double(std::max<qsizetype>(1, histogram.bins.size()))));
    const double unit = area.height() / std::max(1, histogram.tallest());
    const ChartStyle style = screenStyle();
    double left = area.left();
    for (const std::vector<int>& bin : histogram.counts) {
        double top = area.bottom();
        for (int group = 0; group < std::ssize(bin); ++group) {
            top -= unit * bin[group];
            painter->fillRect(QRectF(left, top, step > 3 ? step - 1 : step, unit * bin[group]),
                              style.colour(groupInk(group, m_model->classCount())));
        }
        left += step;
    }
}

} // namespace cawpe
