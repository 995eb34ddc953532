#include "ui/charts/rich_text.h"

#include "core/support/text.h"

#include <QBuffer>
#include <QImageReader>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextList>

#include <cmath>

namespace cawpe {
namespace {

constexpr int FormulaProperty = QTextFormat::UserProperty;
/// A picture is at most so many times as high as the text is wide.
constexpr double TallestPicture = 0.62;
constexpr int WebPictureWidth = 1200;

void setFormula(const QTextBlock& block, const QString& formula)
{
    static const QRegularExpression piece(R"(~([^~]+)~|\^([^^]+)\^|(.[^~^]*))");
    QTextCursor cursor(block);
    cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
    for (const QRegularExpressionMatch& match : piece.globalMatch(formula)) {
        QTextCharFormat format;
        format.setFontWeight(QFont::DemiBold);
        format.setVerticalAlignment(match.hasCaptured(1)   ? QTextCharFormat::AlignSubScript
                                    : match.hasCaptured(2) ? QTextCharFormat::AlignSuperScript
                                                           : QTextCharFormat::AlignNormal);
        cursor.insertText(match.captured(match.lastCapturedIndex()), format);
    }
    QTextBlockFormat centred;
    centred.setAlignment(Qt::AlignHCenter);
    centred.setProperty(FormulaProperty, true);
    cursor.mergeBlockFormat(centred);
}

/// Scaled here, as a text document would only drop pixels.
QString dataUrlOf(const QString& path, int mostWidth)
{
    QImageReader reader(path);
    const char* format = reader.format() == "jpeg" ? "jpeg" : "png";
    const QImage image = reader.read();
    QBuffer file;
    image.scaledToWidth(std::min(image.width(), mostWidth), Qt::SmoothTransformation).save(&file, format);
    return fill("data:image/%1;base64,%2", format, file.data().toBase64());
}

void fitPictures(QTextDocument& document, int width, double pixelRatio)
{
    const QString mark(QChar::ObjectReplacementCharacter);
    for (QTextCursor found = document.find(mark); !found.isNull(); found = document.find(mark, found)) {
        QTextImageFormat picture = found.charFormat().toImageFormat();
        const QSize whole = QImageReader(picture.name()).size();
        if (whole.isEmpty()) {
            found.insertText(fill(tr("[The picture %1 cannot be read]"), picture.name().section('/', -1)), {});
            continue;
        }
        const QSize fitted = whole.scaled(whole.boundedTo({width, int(TallestPicture * width)}), Qt::KeepAspectRatio);
        picture.setName(dataUrlOf(picture.name(), int(std::ceil(fitted.width() * pixelRatio))));
        picture.setWidth(fitted.width());
        picture.setHeight(fitted.height());
        found.setCharFormat(picture);
    }
}

QString fragmentHtml(const QTextFragment& fragment)
{
    const QTextCharFormat format = fragment.charFormat();
    if (format.isImageFormat())
        return fill(R"(<img alt="%1" src="%2">)", format.stringProperty(QTextFormat::ImageAltText).toHtmlEscaped(),
                    format.toImageFormat().name());
    QString html = fragment.text().toHtmlEscaped();
    for (const auto& [tag, applies] : {std::pair{"b", format.fontWeight() > QFont::Normal},
                                       {"i", format.fontItalic()},
                                       {"code", format.fontFixedPitch()},
                                       {"sub", format.verticalAlignment() == QTextCharFormat::AlignSubScript},
                                       {"sup", format.verticalAlignment() == QTextCharFormat::AlignSuperScript}}) {
        if (applies)
            html = fill("<%1>%2</%1>", tag, html);
    }
    return html;
}

} // namespace

void setRichText(QTextDocument& document, const QString& markdown, int width, double pixelRatio)
{
    static const QRegularExpression formula(R"(^\$\$(.+)\$\$$)");
    document.setMarkdown(markdown, {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
    const int size = document.defaultFont().pixelSize();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (const QRegularExpressionMatch match = formula.match(block.text()); match.hasMatch())
            setFormula(block, match.captured(1).trimmed());
        QTextBlockFormat format;
        format.setTopMargin(block == document.begin() ? 0 : 0.6 * size);
        format.setBottomMargin(0);
        format.setLineHeight(1.38 * size, QTextBlockFormat::MinimumHeight);
        QTextCursor(block).mergeBlockFormat(format);
    }
    fitPictures(document, width, pixelRatio);
}

QString richTextHtml(const QString& markdown)
{
    QTextDocument document;
    setRichText(document, markdown, WebPictureWidth);
    QString html;
    for (QTextBlock block = document.begin(); block.isValid() && !document.isEmpty(); block = block.next()) {
        html += block.blockFormat().hasProperty(FormulaProperty) ? R"(<p class="formula">)" : "<p>";
        if (const QTextList* list = block.textList())
            html +=
                list->format().style() == QTextListFormat::ListDecimal ? list->itemText(block) + ' ' : QString("• ");
        for (auto part = block.begin(); !part.atEnd(); ++part)
            html += fragmentHtml(part.fragment());
        html += "</p>";
    }
    return html;
}

} // namespace cawpe
