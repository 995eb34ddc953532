#pragma once

#include "core/explore/case_table.h"
#include "ui/explore/pages/page.h"

class QButtonGroup;
class QLabel;
class QLineEdit;
class QTableView;

namespace cawpe {

class CaseModel;

/// Every held-out prediction, and how the chosen one came about.
class RowsPage : public Page {
public:
    explicit RowsPage(Document& document);

private:
    QLayout* filterChips();
    void refresh(const View& view) override;
    void takeTableSelection();
    void showChosenRow(const View& view);
    void fitColumns(const CaseTable& table);
    QString sentenceOn(const View& view, const Outcome& outcome) const;

    CaseModel* m_model;
    QTableView* m_table;
    QButtonGroup* m_filters;
    QLineEdit* m_search;
    QLabel* m_rowName;
    QLabel* m_sentence;
    ChartCard* m_reasons;
    PredictionSet m_fittedFor;
    /// The selection last seen. One that was made on another page brings up its own filter.
    std::shared_ptr<const Selection> m_seenSelection;
    bool m_refreshing = false;
    bool m_selecting = false;
};

} // namespace cawpe
