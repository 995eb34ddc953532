#pragma once

#include "ui/explore/session/session.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace cawpe {

/// What matters to the user: the score, each mistake's cost, and the rule that follows from them.
class GoalControl : public QWidget {
public:
    explicit GoalControl(Session& session);
    void refresh();

private:
    struct CostRow {
        QWidget* box;
        QLabel* name;
        QDoubleSpinBox* cost;
    };

    void chooseMetric(Metric metric);
    void addCostRow();
    void refreshCosts(const View& view);

    Session& m_session;
    QComboBox* m_metric;
    QVBoxLayout* m_costLayout;
    std::vector<CostRow> m_costs;
    QLabel* m_note;
    QPushButton* m_dropThreshold;
};

} // namespace cawpe
