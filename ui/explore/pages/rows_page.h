#pragma once

#include "core/explore/case_table.h"
#include "ui/explore/pages/page.h"

class QButtonGroup;
class QLabel;
class QLineEdit;
class QTableView;

namespace cawpe {

class CaseModel;

class RowsPage : public Page {
public:
    explicit RowsPage(Document& document);

private:
    QLayout* filterChips();
    void refresh(const View& view) override;
    void takeTableSelection();
    void showChosenRow(const View& view);
    void fitColumns();

    CaseModel* m_model;
    QTableView* m_table;
    QButtonGroup* m_filters;
    QLineEdit* m_search;
    QLabel* m_rowName;
    QLabel* m_sentence;
    PredictionSet m_fittedFor;
    /// The selection last seen. One that was made on another page brings up its own filter.
    std::shared_ptr<const Selection> m_seenSelection;
    bool m_refreshing = false;
    bool m_selecting = false;
};

} // namespace cawpe
