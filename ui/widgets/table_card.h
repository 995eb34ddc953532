#pragma once

#include "core/charts/chart.h"
#include "core/support/text_table.h"
#include "ui/widgets/card.h"
#include "ui/widgets/table_copy.h"

class QAbstractItemModel;
class QTableView;

namespace cawpe {

class TextTableModel;

/// A table in the workbench's look: no grid, compact rows, whole rows selected, Tab leaves it.
QTableView* tableView(QAbstractItemModel* model, const QString& accessibleName);

/// A small table of results under its title.
class TableCard : public Card {
public:
    explicit TableCard(const QString& title);

    /// `inks` puts a coloured dot before each of the first rows. `tips` explain the columns.
    void setTable(TextTable table, std::vector<Ink> inks = {}, QStringList tips = {});
    /// For a table that has more to it when copied than on the screen.
    void setCopiedTable(std::function<TextTable()> table) { m_copiedTable = std::move(table); }
    /// Makes the card as tall as its rows, up to this many.
    void fitRows(int most);
    QTableView* view() const { return m_view; }

private:
    TextTableModel* m_model;
    QTableView* m_view;
    std::function<TextTable()> m_copiedTable;
};

} // namespace cawpe
