#pragma once

#include "ui/charts/chart_export.h"

#include <QMap>

namespace cawpe {

/// The chart as it goes on a page: in the settings' style, with the user's edits. For the `format` CSV it has the
/// edits alone, as print shortens the names that the numbers go by.
Chart figureOf(const Chart& chart, FigureEdits edits, const ExportSettings& settings, const QString& format = "pdf");

/// How a figure fits its size.
struct FigureFit {
    /// In the paper style, taller than was asked for if the figure needs it.
    ExportSettings settings;
    /// The texts that are shortened, left out, clipped or overlapping at that size.
    QStringList spoiled;
    /// If there are any: a size at which there are none, if a page has room for one.
    std::optional<QSizeF> betterSize;

    /// CSV always fits.
    static FigureFit of(const Chart& figure, const ExportSettings& settings, const QString& format = "pdf");
    /// Says what does not fit, and what to do. Empty if all fits.
    QString advice() const;
};

/// The figure as NAME.FORMAT, and in the paper style its caption as NAME.caption.txt.
QMap<QString, QByteArray> figureFiles(const Chart& figure, const QString& name, const QString& format,
                                      const ExportSettings& settings);
/// Writes those, in the format that the path's ending names. Throws InputError for any other ending.
void exportFigure(const Chart& figure, const QString& path, const ExportSettings& settings = {});

} // namespace cawpe
