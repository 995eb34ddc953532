#pragma once

#include "ui/charts/figure_export.h"
#include "ui/charts/report_writer.h"

namespace cawpe {

/// Writes FOLDER/ID.FORMAT for each figure and format, making the folder if need be.
/// Returns the advice for those whose text does not fit.
QStringList exportFigures(
    const Report& report, const QString& folder, const QStringList& formats, const ExportSettings& settings,
    const EditsByChart& edits = {}, const DrawingProgress& progress = [](double) {});

/// How the figures in a report's folder are drawn.
struct FigureLook {
    QString format = "svg";
    ExportSettings settings;
    /// Otherwise each figure gets the height that suits it.
    bool keepsHeight = false;
};

/// The content of a report's folder.
struct ReportFiles {
    /// For writeGeneratedFolder(): report.pdf, each chart under figures/ with its numbers as CSV, and each table
    /// under tables/ as CSV, Markdown and LaTeX.
    QMap<QString, QByteArray> files;
    /// For the figures whose text does not fit.
    QStringList advice;
};

ReportFiles reportFiles(const Report& report, const FigureLook& look, const DrawingProgress& progress);

} // namespace cawpe
