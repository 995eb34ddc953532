#pragma once

#include "core/study/running/study_status.h"

#include <QAbstractTableModel>

namespace cawpe {

/// A row for each dataset: its name, then a column for each member that counts the resamples.
class ProgressModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Null empties it.
    void setStatus(std::shared_ptr<const StudyStatus> status);
    JobCounts counts(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString tip(const QModelIndex& index) const;

    std::shared_ptr<const StudyStatus> m_status;
};

} // namespace cawpe
