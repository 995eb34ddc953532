#include "ui/charts/inline_svg.h"

#include "core/support/text.h"
#include "ui/charts/chart_export.h"

#include <QBuffer>
#include <QXmlStreamReader>

namespace cawpe {
namespace {

/// Regions are smooth, so a browser can enlarge them from this.
constexpr int WidestImage = 240;

QString smallerImage(QStringView dataUrl)
{
    QImage image = QImage::fromData(QByteArray::fromBase64(dataUrl.sliced(dataUrl.indexOf(',') + 1).toLatin1()));
    QBuffer file;
    image.scaledToWidth(std::min(image.width(), WidestImage), Qt::SmoothTransformation).save(&file, "PNG");
    return "data:image/png;base64," + QString::fromLatin1(file.data().toBase64());
}

/// Without what says nothing here. Text names its own font, and no chart relies on clipping.
QString openingTag(const QXmlStreamReader& svg)
{
    QString tag = '<' + svg.name().toString();
    for (const QXmlStreamAttribute& attribute : svg.attributes()) {
        const QStringView name = attribute.name();
        const QStringView value = attribute.value();
        if (name == u"href")
            tag += fill(R"( href="%1")", smallerImage(value));
        else if (!(name.startsWith(u"font") && svg.name() == u"g") && name != u"clip-path" && name != u"space" &&
                 value != u"normal")
            tag += fill(R"( %1="%2")", name.toString(), value.toString().toHtmlEscaped());
    }
    return tag + '>';
}

/// Qt opens a group at every change of the painter's state. Most are empty, or the same as the one before.
QString compacted(const QByteArray& file, const QString& label)
{
    QXmlStreamReader svg(file);
    svg.readNextStartElement();
    QString html = fill(R"(<svg viewBox="%1" role="img" aria-label="%2" fill-rule="evenodd">)",
                        svg.attributes().value("viewBox").toString(), label.toHtmlEscaped());
    QString wanted;
    QString open;
    while (!svg.atEnd()) {
        if (svg.readNext() != QXmlStreamReader::StartElement)
            continue;
        const QString name = svg.name().toString();
        if (name == "g") {
            wanted = openingTag(svg);
        } else if (QStringList{"title", "desc", "defs", "clipPath"}.contains(name)) {
            svg.skipCurrentElement();
        } else {
            if (wanted != open)
                html += (open.isEmpty() ? "" : "</g>") + wanted;
            open = wanted;
            html += openingTag(svg);
            html += fill("%1</%2>", svg.readElementText().toHtmlEscaped(), name);
        }
    }
    return html + (open.isEmpty() ? "</svg>" : "</g></svg>");
}

} // namespace

QString inlineSvg(const Chart& chart, QSize size)
{
    constexpr double PixelsPerInch = 96;
    constexpr double PointsPerPixel = 0.75;
    const ExportSettings settings{.millimetres = QSizeF(size) * MillimetresPerInch / PixelsPerInch,
                                  .fontPoints = ChartStyle::BodyPixels * PointsPerPixel};
    return compacted(chartFile(chart, "svg", settings), QStringList{chart.title, chart.subtitle}.join(' ').trimmed());
}

} // namespace cawpe
