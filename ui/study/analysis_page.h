#pragma once

#include "ui/study/report_grid.h"
#include "ui/study/study_session.h"

class QComboBox;

namespace cawpe {

class TickList;

/// What the user has chosen on a page of the analysis.
struct PageChoices {
    Metric metric;
    /// Each chooser's index.
    std::vector<int> chosen;
    /// The names in the list of classifiers, if that is shown.
    std::optional<QStringList> ticked;
};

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
    /// The first chooser's last item shows a list of classifiers to tick.
    bool offersTicks = false;
    std::function<Report(const Analysis&, const PageChoices&)> build;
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
    TickList* m_ticks;
    QWidget* m_ticksCard;
    ReportGrid* m_grid;
};

} // namespace cawpe
