#pragma once

#include "ui/charts/chart_style.h"

#include <QImage>

namespace cawpe {

class TextLog;

inline constexpr double MillimetresPerInch = 25.4;
/// The largest PNG, in pixels.
inline constexpr double MostPixels = 100e6;

/// The size and look of an exported chart.
struct ExportSettings {
    QSizeF millimetres{170, 105};
    int dpi = 300;
    /// The size of body text.
    double fontPoints = 9;
    ChartStyle style;
    /// The paper style: a caption beside the figure in place of its title, and as much height as its text needs.
    bool isForPaper = false;

    QSize pixels() const { return (millimetres * dpi / MillimetresPerInch).toSize(); }
};

struct ExportPreset {
    QString id;
    QString name;
    QSizeF millimetres;
    int dpi;
    double fontPoints;
    bool isForPaper;
};

const std::vector<ExportPreset>& exportPresets();
/// "png", "svg", "pdf", "csv".
QStringList exportFormats();

/// The content of a file. `format` is one of exportFormats().
QByteArray chartFile(const Chart& chart, const QString& format, const ExportSettings& settings);
/// What the PNG holds. A `zoom` other than 1 gives the same picture in more or fewer pixels.
QImage chartImage(const Chart& chart, const ExportSettings& settings, double zoom = 1);
/// Fills the painter's box from (0, 0), in which an inch is `unitsPerInch` long.
void paintChart(QPainter& painter, const Chart& chart, const ExportSettings& settings, double unitsPerInch,
                TextLog* log = nullptr);

} // namespace cawpe
