#include "ui/charts/figure_export.h"

#include "core/charts/editing.h"
#include "core/charts/for_print.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "ui/charts/text_log.h"

#include <QFileInfo>
#include <QPainter>

namespace cawpe {
namespace {

/// A journal's page, in millimetres: the height of its text, and its width upright and turned.
constexpr double PageHeight = 235;
constexpr std::array PageWidths{170.0, 235.0};
constexpr double GrowthStep = 1.15;
/// A figure this much taller than wide is awkward, so it grows further only if that makes everything fit.
constexpr double TallestShape = 1.5;
constexpr int MostNamedInAdvice = 3;

bool isPictureFormat(const QString& format)
{
    return format.toLower() != "csv";
}

struct Layout {
    QSizeF size;
    QStringList spoiled;
    int crampedPlots = 0;

    qsizetype faults() const { return spoiled.size() + crampedPlots; }
};

Layout layoutAt(const Chart& figure, ExportSettings settings, QSizeF size)
{
    settings.millimetres = size;
    QImage nowhere(1, 1, QImage::Format_RGB32);
    QPainter painter(&nowhere);
    TextLog log;
    paintChart(painter, figure, settings, MillimetresPerInch, &log);
    return {size, log.spoiled(QRectF({}, size)), log.crampedPlots()};
}

/// The least height from that of `size` at which all fits, or else the one that comes nearest.
Layout grown(const Chart& figure, const ExportSettings& settings, QSizeF size)
{
    Layout best = layoutAt(figure, settings, size);
    while (best.faults() > 0 && size.height() < PageHeight) {
        size.setHeight(std::min(PageHeight, std::ceil(size.height() * GrowthStep)));
        Layout taller = layoutAt(figure, settings, size);
        const bool isAwkward = size.height() > TallestShape * size.width() && figure.parts.empty();
        if (taller.faults() < (isAwkward ? 1 : best.faults()))
            best = std::move(taller);
    }
    return best;
}

} // namespace

Chart figureOf(const Chart& chart, FigureEdits edits, const ExportSettings& settings, const QString& format)
{
    if (!isPictureFormat(format))
        return edited(chart, edits);
    for (auto& [name, series] : edits.series) {
        if (settings.style.scheme == ChartStyle::Scheme::Greyscale)
            series.colour.clear(); // There the chart's own inks give each series its dashes.
    }
    return edited(forPrint(settings.isForPaper ? inPaperStyle(chart) : chart), edits);
}

FigureFit FigureFit::of(const Chart& figure, const ExportSettings& settings, const QString& format)
{
    if (!isPictureFormat(format))
        return {.settings = settings};
    const QSizeF wanted = settings.millimetres;
    const Layout layout = settings.isForPaper ? grown(figure, settings, wanted) : layoutAt(figure, settings, wanted);
    FigureFit fit{settings, layout.spoiled};
    fit.settings.millimetres = layout.size;
    std::vector<double> widths;
    if (!settings.isForPaper)
        widths.push_back(wanted.width());
    std::ranges::copy_if(PageWidths, std::back_inserter(widths), [&](double width) { return width > wanted.width(); });
    for (std::size_t i = 0; i < widths.size() && !fit.spoiled.isEmpty() && !fit.betterSize; ++i) {
        if (const Layout other = grown(figure, settings, {widths[i], wanted.height()}); other.spoiled.isEmpty())
            fit.betterSize = other.size;
    }
    return fit;
}

QString FigureFit::advice() const
{
    if (spoiled.isEmpty())
        return {};
    QStringList names = spoiled;
    names.removeDuplicates();
    const QString remedy = betterSize ? fill(tr("All fits at %1 × %2 mm."), betterSize->width(), betterSize->height())
                                      : tr("Try smaller text, shorter names or a larger size.");
    return fill(tr("Not all text fits at this size: %1. %2"), listed(names, MostNamedInAdvice), remedy);
}

QMap<QString, QByteArray> figureFiles(const Chart& figure, const QString& name, const QString& format,
                                      const ExportSettings& settings)
{
    QMap<QString, QByteArray> files{{name + '.' + format, chartFile(figure, format.toLower(), settings)}};
    if (settings.isForPaper && isPictureFormat(format))
        files[name + ".caption.txt"] = (figure.caption + '\n').toUtf8();
    return files;
}

void exportFigure(const Chart& figure, const QString& path, const ExportSettings& settings)
{
    const QString format = QFileInfo(path).suffix();
    if (!exportFormats().contains(format.toLower()))
        throw InputError(fill(tr("%1 should end in .png, .svg, .pdf or .csv."), path));
    const QMap<QString, QByteArray> files = figureFiles(figure, path.chopped(format.size() + 1), format, settings);
    for (auto file = files.begin(); file != files.end(); ++file)
        saveAtomically(file.key(), file.value());
}

} // namespace cawpe
