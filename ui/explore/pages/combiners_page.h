#pragma once

#include "ui/explore/pages/page.h"

class QComboBox;
class QLabel;

namespace cawpe {

/// Sets the combiners side by side, and chooses the one that the other pages show.
class CombinersPage : public Page {
public:
    explicit CombinersPage(Document& document);

private:
    ChartCard* choosingCard(const QString& id);
    void choose(int index);
    void editSettings();
    void arrange();
    void refresh(const View& view) override;
    void resizeEvent(QResizeEvent* event) override;

    QComboBox* m_combiner;
    QPushButton* m_settings;
    QLabel* m_note;
    QComboBox* m_metric;
    QPushButton* m_scoresToggle;
    ChartCard* m_scores;
    ChartCard* m_leads;
};

} // namespace cawpe
