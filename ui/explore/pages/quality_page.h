#pragma once

#include "ui/explore/pages/page.h"

class QComboBox;
class QLabel;
class QSlider;

namespace cawpe {

/// How good the answers are under the decision rule, and how good the probabilities behind them.
class QualityPage : public Page {
public:
    explicit QualityPage(Document& document);

private:
    void refresh(const View& view) override;

    QComboBox* m_positive;
    QSlider* m_threshold;
    QLabel* m_thresholdValue;
    QWidget* m_thresholdControls;
    ChartCard* m_thresholdCurve;
    TableCard* m_scores;
};

} // namespace cawpe
