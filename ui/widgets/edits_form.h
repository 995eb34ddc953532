#pragma once

#include "core/charts/chart.h"

#include <QWidget>

namespace cawpe {

/// The controls for a figure's titles, axis limits, legend and series.
class EditsForm : public QWidget {
public:
    /// `chart` is as it stands with no edits. `onEdit` hears of each change.
    EditsForm(const Chart& chart, FigureEdits edits, std::function<void(const FigureEdits&)> onEdit);

private:
    QWidget* textField(const QString& name, const QString& own, std::optional<QString>& edit);
    QWidget* limitField(const QString& name, std::optional<double>& limit);
    QLayout* seriesRow(const LegendEntry& entry);
    void editSeries(const QString& name, const std::function<void(SeriesEdits&)>& change);

    FigureEdits m_edits;
    std::function<void(const FigureEdits&)> m_onEdit;
};

} // namespace cawpe
