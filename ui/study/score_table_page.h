#pragma once

#include "core/study/analysis/score_reading.h"
#include "ui/study/report_grid.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;

namespace cawpe {

class StudySession;
class TickList;

/// The study's statistics on any table of scores, such as a paper's.
class ScoreTablePage : public QWidget {
    Q_OBJECT
public:
    explicit ScoreTablePage(StudySession& session);
    void open(const QString& path);

private:
    void showTable(TablePtr table);
    /// The ticked columns, to be read on a worker.
    std::function<ScoreTable()> chosenScores() const;
    /// Empty if every pair is compared.
    QString control() const;
    void refresh();

    JobRunner m_reader;
    TablePtr m_table;
    QLabel* m_name;
    TickList* m_columns;
    QCheckBox* m_lowerIsBetter;
    QDoubleSpinBox* m_rope;
    QComboBox* m_control;
    QComboBox* m_first;
    QComboBox* m_second;
    QWidget* m_choices;
    ReportGrid* m_grid;
};

} // namespace cawpe
