#pragma once

#include "core/explore/answer_table.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QTableView;

namespace cawpe {

class AnswersModel;

/// A predicted file's rows, with the controls that filter and sort them.
class AnswerList : public QWidget {
public:
    /// `onFilter` hears that filter() has changed, and `onRow` which of the file's rows was selected.
    AnswerList(const std::function<void()>& onFilter, const std::function<void(int)>& onRow);

    const AnswerFilter& filter() const { return m_filter; }
    /// Lists every row again, in the file's order.
    void clearFilter();
    /// Null empties it.
    void setTable(const std::shared_ptr<const AnswerTable>& table);
    const std::shared_ptr<const AnswerTable>& table() const;

private:
    void chooseAnswer(int item);
    void showCounts(const AnswerTable& table);

    AnswerFilter m_filter;
    AnswersModel* m_model;
    QTableView* m_view;
    QComboBox* m_answers;
    QLineEdit* m_search;
};

} // namespace cawpe
