#include "ui/charts/report_folder.h"

#include "core/charts/editing.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>

namespace cawpe {
namespace {

/// What a figure's own file needs beyond its height on a page, for its margins, as a share of the width.
constexpr double MarginShare = 0.06;

} // namespace

QStringList exportFigures(const Report& report, const QString& folder, const QStringList& formats,
                          const ExportSettings& settings, const EditsByChart& edits, const DrawingProgress& progress)
{
    makeFolder(folder);
    QStringList advice;
    const std::vector<Report::Figure> figures = report.all<Report::Figure>();
    for (std::size_t i = 0; i < figures.size(); ++i) {
        progress(double(i) / double(figures.size()));
        const Report::Figure& shown = figures[i];
        const Chart figure = figureOf(shown.chart, editsOf(edits, shown.id), settings);
        const FigureFit fit = formats == QStringList{"csv"} ? FigureFit{settings} : FigureFit::of(figure, settings);
        if (!fit.spoiled.isEmpty())
            advice << fill("%1: %2", shown.id, fit.advice());
        for (const QString& format : formats)
            exportFigure(format == "csv" ? edited(shown.chart, editsOf(edits, shown.id)) : figure,
                         QDir(folder).filePath(shown.id + '.' + format), fit.settings);
    }
    return advice;
}

QMap<QString, QByteArray> reportFiles(const Report& report, const FigureLook& look, const DrawingProgress& progress)
{
    QMap<QString, QByteArray> files;
    const auto addTable = [&files](const QString& id, const TextTable& table) {
        files["tables/" + id + ".csv"] = table.toCsv().toUtf8();
        files["tables/" + id + ".md"] = table.toMarkdown().toUtf8();
        files["tables/" + id + ".tex"] = table.toLatex().toUtf8();
    };
    for (const Report::Table& table : report.all<Report::Table>()) {
        if (!table.id.isEmpty())
            addTable(table.id, table.cells);
    }
    const std::vector<Report::Figure> figures = report.all<Report::Figure>();
    for (std::size_t i = 0; i < figures.size(); ++i) {
        progress(double(i) / double(figures.size()) / 2);
        const Report::Figure& figure = figures[i];
        if (figure.numbers)
            addTable(figure.id, *figure.numbers);
        if (figure.chart.panels.empty())
            continue;
        ExportSettings settings = look.settings;
        if (!look.keepsHeight)
            settings.millimetres.setHeight(settings.millimetres.width() * (figure.height + MarginShare));
        const Chart printed = figureOf(figure.chart, {}, settings);
        if (settings.isForPaper)
            settings = FigureFit::of(printed, settings).settings;
        files.insert(figureFiles(printed, "figures/" + figure.id, look.format, settings));
        files["figures/" + figure.id + ".csv"] = chartFile(figure.chart, "csv", settings);
    }
    files["report.pdf"] = reportPdf(report, [&progress](double share) { progress((1 + share) / 2); });
    return files;
}

} // namespace cawpe
