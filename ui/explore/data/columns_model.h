#pragma once

#include "core/explore/figures/data_charts.h"

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

namespace cawpe {

/// One row for each column of a prepared table. A column's cells are read only when its row is first shown.
class ColumnsModel : public QAbstractTableModel {
public:
    enum Field { Name, Type, Use, Gaps, Spread, Values, FieldCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// The view keeps its place and selection if the number of columns stays the same.
    void setPrepared(const Prepared& prepared);
    const Histogram& histogram(int column) const { return summary(column).histogram; }
    int classCount() const { return m_prepared.dataset ? m_prepared.dataset->classCount() : 0; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Summary {
        int missing;
        QString values;
        Histogram histogram;
    };

    const Summary& summary(int column) const;
    QString text(int column, Field field) const;

    Prepared m_prepared;
    mutable std::map<int, Summary> m_summaries;
};

/// Draws the Spread field as a small histogram in the classes' colours.
class SpreadDelegate : public QStyledItemDelegate {
public:
    explicit SpreadDelegate(ColumnsModel* model) : QStyledItemDelegate(model), m_model(model) {}

private:
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

    const ColumnsModel* m_model;
};

} // namespace cawpe
