#pragma once

#include "core/data/prepare.h"

#include <QAbstractTableModel>

namespace cawpe {

/// A table's cells as they were understood, after each row's line in the file. What is left out is grey.
class CellsModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setPrepared(const TablePtr& table, const Prepared& prepared);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    TablePtr m_table;
    Prepared m_prepared;
};

} // namespace cawpe
