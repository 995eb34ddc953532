#include "ui/study/progress_model.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"

namespace cawpe {

void ProgressModel::setStatus(std::shared_ptr<const StudyStatus> status)
{
    if (status == m_status)
        return;
    const bool sameShape =
        status && status->datasetCount() == rowCount() && status->classifiers.memberCount() + 1 == columnCount();
    if (!sameShape)
        beginResetModel();
    m_status = std::move(status);
    if (!sameShape)
        return endResetModel();
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

JobCounts ProgressModel::counts(const QModelIndex& index) const
{
    return countJobs(m_status->cell(index.row(), index.column() - 1));
}

int ProgressModel::rowCount(const QModelIndex& parent) const
{
    return m_status && !parent.isValid() ? m_status->datasetCount() : 0;
}

int ProgressModel::columnCount(const QModelIndex& parent) const
{
    return m_status && !parent.isValid() ? m_status->classifiers.memberCount() + 1 : 0;
}

QVariant ProgressModel::data(const QModelIndex& index, int role) const
{
    if (index.column() == 0)
        return role == Qt::DisplayRole ? m_status->datasets[index.row()].entry.name : QVariant();
    if (index.isValid() && role == Qt::DisplayRole)
        return fill("%1 / %2", counts(index).done, counts(index).total());
    if (index.isValid() && role == Qt::ToolTipRole)
        return literalTip(tip(index));
    return {};
}

QVariant ProgressModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || section >= columnCount() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const QString name = section == 0 ? QString() : m_status->classifiers.members[section - 1].name;
    return role == Qt::DisplayRole ? name : literalTip(name);
}

QString ProgressModel::tip(const QModelIndex& index) const
{
    const std::span<const JobRecord> records = m_status->cell(index.row(), index.column() - 1);
    const auto failed = std::ranges::find(records, JobState::Failed, &JobRecord::state);
    return fill(tr("%1 on %2\n%3\n%4"), m_status->classifiers.members[index.column() - 1].name,
                m_status->datasets[index.row()].entry.name, counts(index).text(),
                failed == records.end() ? QString() : failed->cause)
        .trimmed();
}

} // namespace cawpe
