#pragma once

#include <QString>

#include <map>
#include <optional>

namespace cawpe {

enum class LegendPlace { Above, Right, Below, Hidden };

struct AxisEdits {
    std::optional<QString> title;
    /// As the ticks show them, so 80 for 80%.
    std::optional<double> min;
    std::optional<double> max;

    bool operator==(const AxisEdits&) const = default;
};

struct SeriesEdits {
    /// Empty keeps the chart's own name.
    QString name;
    /// As #rrggbb. Empty keeps the chart's own colour.
    QString colour;
    bool isHidden = false;

    bool operator==(const SeriesEdits&) const = default;
};

/// What the user changed in a chart for export. Whatever is not set stays as the chart has it.
struct FigureEdits {
    std::optional<QString> title;
    std::optional<QString> subtitle;
    AxisEdits x;
    AxisEdits y;
    std::optional<LegendPlace> legend;
    /// By the name that the chart gives each series.
    std::map<QString, SeriesEdits> series;

    bool operator==(const FigureEdits&) const = default;
};

/// By the charts' ids.
using EditsByChart = std::map<QString, FigureEdits>;

inline FigureEdits editsOf(const EditsByChart& edits, const QString& id)
{
    return edits.contains(id) ? edits.at(id) : FigureEdits();
}

} // namespace cawpe
