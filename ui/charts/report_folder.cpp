#include "ui/charts/report_folder.h"

#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>

namespace cawpe {
namespace {

/// What a figure's own file needs beyond its height on a page, for its margins, as a share of the width.
constexpr double MarginShare = 0.06;

void noteAdvice(QStringList& advice, const QString& id, const FigureFit& fit)
{
    if (const QString line = fill("%1: %2", id, fit.advice()); !fit.spoiled.isEmpty() && !advice.contains(line))
        advice << line;
}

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
        for (const QString& format : formats) {
            const Chart figure = figureOf(shown.chart, editsOf(edits, shown.id), settings, format);
            const FigureFit fit = FigureFit::of(figure, settings, format);
            noteAdvice(advice, shown.id, fit);
            exportFigure(figure, QDir(folder).filePath(shown.id + '.' + format), fit.settings);
        }
    }
    return advice;
}

ReportFiles reportFiles(const Report& report, const FigureLook& look, const DrawingProgress& progress)
{
    QMap<QString, QByteArray> files;
    QStringList advice;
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
        const Chart printed = figureOf(figure.chart, {}, settings, look.format);
        FigureFit fit = FigureFit::of(printed, settings, look.format);
        if (!look.keepsHeight && fit.betterSize && fit.betterSize->width() == settings.millimetres.width())
            fit.settings.millimetres = *fit.betterSize;
        else
            noteAdvice(advice, figure.id, fit);
        files.insert(figureFiles(printed, "figures/" + figure.id, look.format, fit.settings));
        files["figures/" + figure.id + ".csv"] = chartFile(figure.chart, "csv", settings);
    }
    files["report.pdf"] = reportPdf(report, [&progress](double share) { progress((1 + share) / 2); });
    return {.files = files, .advice = advice};
}

} // namespace cawpe
