#pragma once

#include "core/explore/answer_table.h"

#include <QAbstractTableModel>

namespace cawpe {

/// Shows an AnswerTable.
class AnswersModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Null empties it. While the same rows are listed, the view keeps its place.
    void setTable(std::shared_ptr<const AnswerTable> table);
    const std::shared_ptr<const AnswerTable>& table() const { return m_table; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const AnswerTable> m_table;
};

} // namespace cawpe
