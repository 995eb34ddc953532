#pragma once

#include "ui/widgets/card.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/edits_keeper.h"

namespace cawpe {

/// A chart under its title, with the button that exports it. A right click also offers to copy it.
class ChartCard : public Card {
public:
    /// `id` is the object's name, and the name offered for an exported file.
    explicit ChartCard(const QString& id, EditsKeeper* keeper = nullptr);

    void setChart(Chart chart);
    void setTextScale(double scale);
    ChartView* view() const { return m_view; }

private:
    ChartView* m_view;
    QWidget* m_exportButton;
};

} // namespace cawpe
