#pragma once

#include "ui/explore/pages/page.h"

class QComboBox;

namespace cawpe {

class HeadlineStrip;
class SplitLine;
class TableCard;

/// The headline, the weights and what alpha does to them.
class EnsemblePage : public Page {
public:
    explicit EnsemblePage(Document& document);

private:
    ChartCard* weightsCard();
    ChartCard* alphaCard();
    ChartCard* confusionCard();
    ChartCard* probabilitiesCard();
    bool isRoomy() const;
    void showScores(bool shown);
    void restoreAttempt(int row);
    void refresh(const View& view) override;
    void resizeEvent(QResizeEvent* event) override;

    HeadlineStrip* m_headlines;
    SplitLine* m_splitLine;
    TableCard* m_scores;
    TableCard* m_attempts;
    QPushButton* m_attemptsToggle;
    QPushButton* m_scoresToggle;
    QComboBox* m_metric = nullptr;
    QComboBox* m_confusionOf = nullptr;
    QComboBox* m_confusionUnit = nullptr;
    QWidget* m_lowerCharts;
    bool m_userChoseScores = false;
};

} // namespace cawpe
