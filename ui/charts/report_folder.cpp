#include "ui/charts/report_folder.h"

#include "core/support/files.h"

#include <QDir>

namespace cawpe {
namespace {

/// What a figure's own file needs beyond its height on a page, for its margins, as a share of the width.
constexpr double MarginShare = 0.06;

} // namespace

void exportFigures(const Report& report, const QString& folder, const QStringList& formats,
                   const ExportSettings& settings, const DrawingProgress& progress)
{
    makeFolder(folder);
    const std::vector<Report::Figure> figures = report.all<Report::Figure>();
    for (std::size_t i = 0; i < figures.size(); ++i) {
        progress(double(i) / double(figures.size()));
        for (const QString& format : formats)
            exportChart(figures[i].chart, QDir(folder).filePath(figures[i].id + '.' + format), settings);
    }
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
        for (const QString& format : {look.format, QString("csv")})
            files["figures/" + figure.id + '.' + format] = chartFile(figure.chart, format, settings);
    }
    files["report.pdf"] = reportPdf(report, [&progress](double share) { progress((1 + share) / 2); });
    return files;
}

} // namespace cawpe
