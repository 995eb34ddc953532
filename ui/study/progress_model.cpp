#include "ui/study/progress_model.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"

namespace cawpe {

void ProgressModel::setSurvey(std::shared_ptr<const Survey> survey)
{
    if (survey == m_survey)
        return;
    const bool sameShape =
        survey && survey->datasetCount() == rowCount() && survey->lineup.memberCount() == columnCount();
    if (!sameShape)
        beginResetModel();
    m_survey = std::move(survey);
    if (!sameShape)
        return endResetModel();
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
}

JobCounts ProgressModel::counts(const QModelIndex& index) const
{
    return countJobs(m_survey->cell(index.row(), index.column()));
}

int ProgressModel::rowCount(const QModelIndex& parent) const
{
    return m_survey && !parent.isValid() ? m_survey->datasetCount() : 0;
}

int ProgressModel::columnCount(const QModelIndex& parent) const
{
    return m_survey && !parent.isValid() ? m_survey->lineup.memberCount() : 0;
}

QVariant ProgressModel::data(const QModelIndex& index, int role) const
{
    if (index.isValid() && role == Qt::DisplayRole)
        return fill("%1 / %2", counts(index).done, counts(index).total());
    if (index.isValid() && role == Qt::ToolTipRole)
        return literalTip(tip(index));
    return {};
}

QVariant ProgressModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool isMember = orientation == Qt::Horizontal;
    if (section >= (isMember ? columnCount() : rowCount()) || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const QString& name = isMember ? m_survey->lineup.members[section].name : m_survey->datasets[section].entry.name;
    return role == Qt::DisplayRole ? name : literalTip(name);
}

QString ProgressModel::tip(const QModelIndex& index) const
{
    const std::span<const JobRecord> records = m_survey->cell(index.row(), index.column());
    const auto failed = std::ranges::find(records, JobState::Failed, &JobRecord::state);
    return fill(tr("%1 on %2\n%3\n%4"), m_survey->lineup.members[index.column()].name,
                m_survey->datasets[index.row()].entry.name, counts(index).text(),
                failed == records.end() ? QString() : failed->cause)
        .trimmed();
}

} // namespace cawpe
