#pragma once

#include "core/study/exhibits.h"
#include "ui/jobs/job_runner.h"

#include <QWidget>

class QLabel;
class QScrollArea;

namespace cawpe {

/// Builds exhibits in the background and shows them as cards, two to a row. A message stands in while there are none.
class ExhibitGrid : public QWidget {
    Q_OBJECT
public:
    explicit ExhibitGrid(JobPool& pool);

    /// `build` runs on a worker, so it captures by value.
    void build(std::function<Exhibits()> build);
    void showMessage(const QString& text);

signals:
    void datasetClicked(const QString& name);

private:
    void showExhibits(const Exhibits& exhibits);
    QWidget* cardFor(const Exhibit& exhibit);

    JobRunner m_runner;
    QLabel* m_message;
    QScrollArea* m_scroll;
};

} // namespace cawpe
