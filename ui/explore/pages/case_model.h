#pragma once

#include "core/explore/case_table.h"

#include <QAbstractTableModel>

namespace cawpe {

/// The cases of a CaseTable that pass a filter and a search, sorted.
class CaseModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// None empties it.
    void setTable(std::optional<CaseTable> table, RowFilter filter, const QString& search);
    int caseAt(int row) const { return m_cases[row]; }
    /// -1 if the case is not listed.
    int rowOf(int index) const;
    TextTable toText() const { return m_table ? m_table->toText(m_cases) : TextTable(); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    std::optional<CaseTable> m_table;
    QStringList m_header;
    std::vector<int> m_cases;
    RowFilter m_filter = RowFilter::All;
    QString m_search;
    int m_sortColumn = CaseTable::Line;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace cawpe
