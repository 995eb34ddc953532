#pragma once

#include "ui/explore/pages/page.h"

class QCheckBox;
class QLabel;

namespace cawpe {

class AnswerList;
class Banner;
class Card;
class NoticeList;
class RowForm;

/// Applies the ensemble to a file of new rows, or to one row that the user makes up.
class PredictPage : public Page {
public:
    explicit PredictPage(Document& document);
    /// Reads the file in the background and applies the ensemble to it.
    void openFile(const QString& path, const ReadOptions& options = {});
    /// The rows that are listed, in their order, as a workbook if `path` ends in .xlsx and otherwise as CSV.
    void saveListedRows(const QString& path);

private:
    QWidget* rowCard();
    void closeFile();
    void takeListedRow(int row);
    void refresh(const View& view) override;
    Chart rowChart(const View& view);
    void showAnswers(const View& view);
    void showFailure(const std::exception_ptr& failure, const QString& path, const ReadOptions& options);
    void askAndSave();

    JobRunner m_reading;
    TablePtr m_table;
    RowForm* m_form;
    ChartCard* m_votes;
    QPushButton* m_reasonsToggle;
    Card* m_fileCard;
    Banner* m_problem;
    NoticeList* m_notices;
    QLabel* m_status;
    AnswerList* m_list;
    QPushButton* m_save;
    QCheckBox* m_savesReasons;
    QBoxLayout* m_halves = nullptr;
};

} // namespace cawpe
