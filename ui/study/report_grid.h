#pragma once

#include "core/charts/report.h"
#include "ui/jobs/job_runner.h"

#include <QWidget>

class QLabel;
class QScrollArea;

namespace cawpe {

/// Builds a report in the background and shows its figures and tables as cards, two to a row, under its
/// paragraphs. A message stands in while there is none.
class ReportGrid : public QWidget {
    Q_OBJECT
public:
    explicit ReportGrid(JobPool& pool);

    /// `build` runs on a worker, so it captures by value.
    void build(std::function<Report()> build);
    void showMessage(const QString& text);

signals:
    void datasetClicked(const QString& name);

private:
    void showReport(const Report& report);
    QWidget* cardFor(const Report::Figure& figure);

    JobRunner m_runner;
    QLabel* m_message;
    QScrollArea* m_scroll;
};

} // namespace cawpe
