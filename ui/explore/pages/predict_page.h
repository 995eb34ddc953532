#pragma once

#include "ui/explore/pages/page.h"

class QLabel;
class QTableView;

namespace cawpe {

class AnswersModel;
class Banner;
class Card;
class NoticeList;
class RowForm;

class PredictPage : public Page {
public:
    explicit PredictPage(Document& document);
    /// Reads the file in the background and applies the ensemble to it.
    void openFile(const QString& path, const ReadOptions& options = {});

private:
    QWidget* rowCard();
    void refresh(const View& view) override;
    Chart rowChart(const View& view);
    void showAnswers(const View& view);
    void showFailure(const std::exception_ptr& failure, const QString& path, const ReadOptions& options = {});
    void saveAnswers();

    JobRunner m_reading;
    JobRunner m_saving;
    TablePtr m_table;
    RowForm* m_form;
    ChartCard* m_votes;
    Card* m_fileCard;
    Banner* m_problem;
    NoticeList* m_notices;
    QLabel* m_status;
    AnswersModel* m_model;
    QTableView* m_answers;
    QPushButton* m_save;
};

} // namespace cawpe
