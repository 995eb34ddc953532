#pragma once

#include "core/charts/chart.h"
#include "core/support/text_table.h"

#include <QAbstractTableModel>

namespace cawpe {

class TextTableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Returns true if the header or the rows' names changed. If only values did, the view keeps its place.
    bool setTable(TextTable table, std::vector<Ink> inks, QStringList tips);
    const TextTable& table() const { return m_table; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    TextTable m_table;
    std::vector<Ink> m_inks;
    QStringList m_tips;
};

} // namespace cawpe
