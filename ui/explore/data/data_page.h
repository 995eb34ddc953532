#pragma once

#include "ui/explore/pages/page.h"

class QCheckBox;
class QComboBox;
class QTableView;

namespace cawpe {

class CellsModel;
class ColumnsModel;
class NoticeList;
class ReadingBar;

class DataPage : public Page {
public:
    explicit DataPage(Document& document);

private:
    QWidget* columnsCard();
    QCheckBox* roleSwitch(const QString& caption, const QString& tip, bool Roles::*choice);
    void refresh(const View& view) override;
    void shareSelectedCells();
    void showPrepared();
    void showChosenColumn();
    int chosenColumn() const;
    /// Changes the roles once for each selected column.
    void changeSelected(const std::function<void(Roles&, const QString& column)>& change);

    ReadingBar* m_reading;
    NoticeList* m_notices;
    ColumnsModel* m_columnsModel;
    CellsModel* m_cellsModel;
    QTableView* m_columns;
    QTableView* m_cells;
    QComboBox* m_type = nullptr;
    QComboBox* m_role = nullptr;
    QCheckBox* m_duplicates;
    QCheckBox* m_series;
    QPushButton* m_allRows;
    ChartCard* m_distribution;
    /// What the tables show, to tell a change of data from a change of results.
    Prepared m_shown;
    TablePtr m_shownTable;
    std::shared_ptr<const Selection> m_shownSelection;
    bool m_isSelecting = false;
};

} // namespace cawpe
