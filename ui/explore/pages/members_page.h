#pragma once

#include "ui/explore/pages/page.h"

class QComboBox;
class QLabel;
class QSpinBox;

namespace cawpe {

/// What one member learned, or how the members differ.
class MembersPage : public Page {
public:
    explicit MembersPage(Document& document);

private:
    QWidget* oneMember();
    QWidget* diversity();
    void toggleNode(int node);
    void selectColumns(double from, double to);
    void refresh(const View& view) override;

    QComboBox* m_member = nullptr;
    QLabel* m_note = nullptr;
    QSpinBox* m_part = nullptr;
    ChartCard* m_tree = nullptr;
    ChartCard* m_coefficients = nullptr;
    ChartCard* m_curves = nullptr;
    ChartCard* m_neighbours = nullptr;
    ChartCard* m_rounds = nullptr;
    ChartCard* m_effect = nullptr;
    double m_dragStart = 0;
};

} // namespace cawpe
