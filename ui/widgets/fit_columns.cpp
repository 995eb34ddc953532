#include "ui/widgets/fit_columns.h"

#include <QHeaderView>
#include <QTableView>

namespace cawpe {

void fitColumnsToText(QTableView* view)
{
    constexpr int MostColumns = 100;
    view->horizontalHeader()->setResizeContentsPrecision(30);
    for (int column = 0; column < std::min(view->model()->columnCount(), MostColumns); ++column) {
        view->resizeColumnToContents(column);
        view->setColumnWidth(column, std::clamp(view->columnWidth(column) + 10, 56, 170));
    }
}

} // namespace cawpe
