#pragma once

#include "core/data/prepare.h"
#include "core/explore/view.h"

#include <QAbstractTableModel>

namespace cawpe {

/// A table's cells as they were understood, after each row's line in the file. What is left out is grey.
class CellsModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setPrepared(const TablePtr& table, const Prepared& prepared);
    /// Tints the selected rows. Returns the first of them as listed, or -1.
    int setSelection(std::shared_ptr<const Selection> selection);
    /// The dataset's row for a listed one, or -1 if it is not in use.
    int datasetRow(int listed) const;
    /// Missing cells come last either way.
    void sort(int column, Qt::SortOrder order) override;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString shownText(int column, int row) const;
    bool isSelected(int listed) const;
    void arrange();

    TablePtr m_table;
    Prepared m_prepared;
    std::shared_ptr<const Selection> m_selection = std::make_shared<const Selection>();
    /// The table's rows, as they are listed.
    std::vector<int> m_order;
    int m_sortColumn = 0;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    /// For each column, once it has been shown. Negative where cells are shown as their text.
    mutable std::vector<std::optional<int>> m_decimals;
};

} // namespace cawpe
