#include "ui/charts/chart_export.h"

#include "core/charts/chart_table.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "ui/charts/chart_renderer.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace cawpe {
namespace {

constexpr int PointsPerInch = 72;

void writePng(QIODevice& file, const Chart& chart, const ExportSettings& settings)
{
    if (!chartImage(chart, settings).save(&file, "PNG"))
        throw Error(fill(tr("The picture could not be written: %1"), file.errorString()));
}

void writeSvg(QIODevice& file, const Chart& chart, const ExportSettings& settings)
{
    // The generator takes a whole number of units, so they are made small.
    constexpr int UnitsPerInch = 254;
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(UnitsPerInch);
    generator.setSize((settings.millimetres * UnitsPerInch / MillimetresPerInch).toSize());
    generator.setViewBox(QRect({}, generator.size()));
    // Qt escapes these itself only from 6.5 on.
    const auto literal = [](const QString& text) {
        return QT_VERSION < QT_VERSION_CHECK(6, 5, 0) ? text.toHtmlEscaped() : text;
    };
    generator.setTitle(literal(chart.title));
    generator.setDescription(literal(settings.isForPaper ? chart.caption : chart.subtitle) + ' ');
    QPainter painter(&generator);
    paintChart(painter, chart, settings, UnitsPerInch);
    painter.end();
    static const QRegularExpression notAllowedInXml("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]");
    static const QRegularExpression family("font-family=\"([^\"]*)\"");
    // A solid series is stroked as one endless dash, which an editor should not show as dashed.
    static const QRegularExpression endlessDash(R"(stroke-dasharray="[^",]*,0" stroke-dashoffset="0" )");
    // A reader who lacks the font should get one like it.
    file.write(QString::fromUtf8(buffer.data())
                   .remove(notAllowedInXml)
                   .remove(endlessDash)
                   .replace(family, "font-family=\"'\\1', sans-serif\"")
                   .toUtf8());
}

void writePdf(QIODevice& file, const Chart& chart, const ExportSettings& settings)
{
    QPdfWriter writer(&file);
    writer.setTitle(chart.title);
    writer.setCreator("CAWPE Workbench");
    writer.setPageLayout(
        {QPageSize(settings.millimetres, QPageSize::Millimeter, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
    QPainter painter(&writer);
    paintChart(painter, chart, settings, writer.resolution());
}

} // namespace

const std::vector<ExportPreset>& exportPresets()
{
    static const std::vector<ExportPreset> presets{{"two-columns", tr("Two columns"), {170, 105}, 300, 9, true},
                                                   {"one-column", tr("One column"), {85, 72}, 600, 7.5, true},
                                                   {"slide", tr("Slide"), {338.67, 190.5}, 144, 18, false}};
    return presets;
}

QStringList exportFormats()
{
    return {"png", "svg", "pdf", "csv"};
}

void paintChart(QPainter& painter, const Chart& chart, const ExportSettings& settings, double unitsPerInch,
                TextLog* log)
{
    constexpr double Margin = 9;
    const QSizeF box = settings.millimetres * unitsPerInch / MillimetresPerInch;
    const double scale = settings.fontPoints / PointsPerInch * unitsPerInch / ChartStyle::BodyPixels;
    painter.save();
    if (settings.style.scheme != ChartStyle::Scheme::Transparent)
        painter.fillRect(QRectF({}, box + QSizeF(1, 1)), settings.style.paper());
    painter.scale(scale, scale);
    painter.translate(Margin, Margin);
    ChartRenderer().paint(painter, chart, box / scale - 2 * QSizeF(Margin, Margin), settings.style, log);
    painter.restore();
}

QImage chartImage(const Chart& chart, const ExportSettings& settings, double zoom)
{
    const QSize size = (settings.pixels() * zoom).expandedTo({1, 1});
    if (double(size.width()) * size.height() > MostPixels)
        throw InputError(fill(tr("%1 × %2 pixels is more than the limit of 100 million. Lower the size or the DPI."),
                              size.width(), size.height()));
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    paintChart(painter, chart, settings, settings.dpi * zoom);
    painter.end();
    image.setDotsPerMeterX(qRound(settings.dpi * 1000 / MillimetresPerInch));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

QByteArray chartFile(const Chart& chart, const QString& format, const ExportSettings& settings)
{
    if (format == "csv")
        return chartTable(chart).toCsv().toUtf8();
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    const auto write = format == "png" ? writePng : format == "svg" ? writeSvg : writePdf;
    write(file, chart, settings);
    return file.data();
}

} // namespace cawpe
