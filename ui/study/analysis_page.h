#pragma once

#include "ui/study/report_grid.h"
#include "ui/study/study_session.h"

class QComboBox;

namespace cawpe {

/// What one page of the analysis shows.
struct AnalysisView {
    struct Chooser {
        QString caption;
        std::function<QStringList(const Analysis&)> items;
        /// The first item if there is none.
        std::function<QString(const Analysis&)> initial;
    };

    QString name;
    std::vector<Chooser> choosers;
    /// Shown if a chooser has nothing to offer.
    QString lack;
    QString hint;
    /// Gets each chooser's index.
    std::function<Report(const Analysis&, Metric, const std::vector<int>&)> build;
};

std::vector<AnalysisView> analysisViews();

/// A view of the analysis, under the controls that choose what it shows.
class AnalysisPage : public QWidget {
    Q_OBJECT
public:
    AnalysisPage(StudySession& session, AnalysisView view);
    ReportGrid* grid() const { return m_grid; }

private:
    void showEvent(QShowEvent* event) override;
    void refresh();
    /// False if some chooser is empty.
    bool fillChoosers(const Analysis& analysis);

    StudySession& m_session;
    AnalysisView m_view;
    QWidget* m_controls;
    QComboBox* m_metric;
    std::vector<QComboBox*> m_choosers;
    ReportGrid* m_grid;
};

} // namespace cawpe
